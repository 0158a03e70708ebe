"""Lessons as activities: their steps, the moves that a student makes, and what the screen may show."""
