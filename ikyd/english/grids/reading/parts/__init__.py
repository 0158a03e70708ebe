"""This package cuts a pasted puzzle into its title, story, categories and clues."""
