"""Positions, edits, and why a choice is refused."""
