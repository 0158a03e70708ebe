"""This package has the English of logic grids: wording their clues, and reading a pasted puzzle."""
