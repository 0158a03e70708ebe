"""This package handles clues about who knows what."""
