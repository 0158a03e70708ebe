"""This package words formulas in English, and reads and words all, some and none."""
