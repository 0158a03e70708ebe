"""This package reads and writes the files that decks and lessons are kept in."""
