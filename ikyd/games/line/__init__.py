"""I Know…You Don't: players lay cards in a line, and a Rule Keeper says which fit the secret rule."""
