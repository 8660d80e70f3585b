"""Help for those who write a game: their mistakes, named, and the checks of any game."""
