"""Chips are buttons from which a student builds a card or a rule without typing."""
