"""A seat on each player's phone: the room that they share, its server, and the host's panel."""
