"""The games that come in the box."""

GAMES = ("dragon", "moonlit")
