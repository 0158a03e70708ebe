"""This package works out what remains possible after some clues, by induction or by deduction."""
