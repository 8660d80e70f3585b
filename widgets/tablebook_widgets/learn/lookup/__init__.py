"""Finding a rule, and seeing it in play."""
