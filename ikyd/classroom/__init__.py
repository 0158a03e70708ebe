"""A class: its store, its students and their work, its tables, and its results."""
