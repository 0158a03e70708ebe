"""The worlds of a logic grid are counted and searched, and never listed."""
