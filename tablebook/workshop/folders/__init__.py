"""A game in a folder: writing a new one, and running one."""
