"""This package reads a pasted logic-grid puzzle: its categories, and what each clue could mean."""
