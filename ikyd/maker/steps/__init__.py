"""This package offers, drafts and edits single steps of a lesson, and says what a change does to the rest."""
