"""This package makes new puzzles: for practice, for a kiosk, and for the other versions of a worksheet."""
