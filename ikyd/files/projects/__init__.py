"""What the maker has open: a deck and perhaps a lesson on it, part way through being made or changed."""
