"""Many bot games: playing them, keeping them, and their statistics."""
