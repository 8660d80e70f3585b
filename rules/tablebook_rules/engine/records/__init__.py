"""Saved games: their files, branches and checks."""
