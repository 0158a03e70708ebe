"""This package plays lessons: their steps, a student's moves, and what the screen may show."""
