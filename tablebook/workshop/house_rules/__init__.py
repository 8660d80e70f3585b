"""Changes to a game's options: their file, their form, and what they do to old games."""
