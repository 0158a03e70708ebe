"""The tabletop games as activities, their computer players, and the review that follows a game."""
