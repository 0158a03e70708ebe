"""This package offers, drafts and edits single steps, and says what a change does to the rest."""
