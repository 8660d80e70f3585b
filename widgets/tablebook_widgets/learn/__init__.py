"""Learning a game: lessons, live examples and rule look-up."""
