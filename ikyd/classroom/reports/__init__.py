"""This package reads the logs for the teacher: attempts, results and habits."""
