"""Who is it? One of some cards is the secret, and the player asks questions until they can name it."""
