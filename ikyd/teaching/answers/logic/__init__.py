"""These are the answers of a course in logic."""
