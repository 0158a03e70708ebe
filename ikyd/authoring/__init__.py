"""This package builds lessons and worlds from Python, and writes the reports of `ikyd check`."""
