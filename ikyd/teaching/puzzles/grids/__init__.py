"""This package makes fresh logic grids: their themes, their clues, and whole puzzles of a given grade."""
