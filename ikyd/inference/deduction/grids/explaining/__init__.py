"""This package solves a logic grid as a person would, by the easiest step each time, and says why.

`walking.py` gives the whole walk and a puzzle's grade, and `hints.py` gives a hint on a student's own marks.
`shortening.py` cuts a walk down for a worked key.
"""
