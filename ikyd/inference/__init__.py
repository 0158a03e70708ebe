"""Clues, spaces of rules, and all that follows from the two."""
