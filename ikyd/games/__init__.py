"""This package holds the tabletop games, their computer players, and the review that follows a game."""
