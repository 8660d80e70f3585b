"""What bot games came to: the tables, their statistics, and the file that holds them."""
