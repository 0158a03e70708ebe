"""In deduction, the secret is a card or a world, and each clue is a statement about it."""
