"""Table, Replay and the boards. They show the game and decide no rule."""
