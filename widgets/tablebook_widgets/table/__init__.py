"""Playing: the match, and the panels that are screens on it."""
