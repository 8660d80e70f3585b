"""Playing a game: the Match that players share, the parts of a screen on it, and their panels."""
