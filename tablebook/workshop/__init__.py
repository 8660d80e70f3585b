"""The designer's workshop: change the rules and cards, and try the changes."""
