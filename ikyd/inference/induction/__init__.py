"""In induction, the secret is a rule, and each clue is a verdict on a card."""
