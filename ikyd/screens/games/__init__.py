"""The screens of the games: their set-up, their tables and their review."""
