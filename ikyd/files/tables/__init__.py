"""Reads a table as people really save it: from bytes to a grid, to a header and rows, to typed columns."""
