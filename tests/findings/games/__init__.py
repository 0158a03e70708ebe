"""Each `…_checks` module says what must be true of a game's sentences, and the others play the games."""
