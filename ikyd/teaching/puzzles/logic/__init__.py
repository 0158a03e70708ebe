"""This package makes practice puzzles on truth tables, validity and syllogisms.

Any change to a list here, or to the order of the draws, changes what a code stands for.
"""
