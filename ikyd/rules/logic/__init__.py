"""These are the sentences of a first course in logic: formulas of letters, and all, some and none."""
