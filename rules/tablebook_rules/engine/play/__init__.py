"""A game in motion: its rules, its past, its views and its samples."""
