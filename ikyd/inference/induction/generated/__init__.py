"""This package builds spaces of rules from simple tests, where nobody has listed the rules."""
