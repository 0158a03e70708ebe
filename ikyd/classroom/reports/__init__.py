"""This package reads the logs for the teacher: tallies, results and habits."""
