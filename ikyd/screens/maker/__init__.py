"""The maker leads a teacher from a table to a deck, its rule cards, and a lesson."""
