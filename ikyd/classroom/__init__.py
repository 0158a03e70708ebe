"""This package holds a class's store, its students and their work, its tables, and its results."""
