"""The shared engine and the games. Programs should import `tablebook`, not this package."""
