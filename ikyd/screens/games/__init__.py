"""This package has the games' screens: their set-up, their tables and their review."""
