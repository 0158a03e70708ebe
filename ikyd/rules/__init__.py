"""Cards, decks and the rule language."""
