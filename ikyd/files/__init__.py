"""Reads decks and lessons from files and tables."""
