"""These screens walk through clues, one at a time."""
