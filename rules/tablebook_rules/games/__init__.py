"""The rules of the games that come in the box."""
