"""This package reads a table as people really save it.

It goes from bytes to a grid of cells, then to a header and rows, and then to typed columns.
"""
