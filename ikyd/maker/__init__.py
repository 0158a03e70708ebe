"""Proposes rule cards for a deck, and a lesson for a secret."""
