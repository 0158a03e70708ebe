"""This package tells a table from whatever else is on its sheet, and tells which way up it is."""
