"""For those who write a game: their mistakes and undeclared secrets, named as it is played."""
