"""The engine: decks, rules, clues and hypotheses. No I/O and no user interface."""
