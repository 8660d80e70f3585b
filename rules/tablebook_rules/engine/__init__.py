"""Questions, chance, events, views, options and records. The engine knows no game."""
