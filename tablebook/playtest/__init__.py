"""Studies: many bot games, their statistics, and what-if questions."""
