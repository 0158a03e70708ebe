"""The maker: from a teacher's table to a deck, its rule cards, and a lesson."""
