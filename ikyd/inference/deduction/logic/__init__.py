"""Premises remove what is possible, and an argument is valid when no counterexample remains."""
