"""This package reads a list of people's names, such as a class list, from a table."""
