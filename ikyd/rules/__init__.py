"""This package holds cards, decks and the rule language."""
