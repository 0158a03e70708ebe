"""This package holds what the rule language knows of how words are spelled, in any script."""
