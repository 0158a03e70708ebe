"""These are the steps of a course in logic."""
