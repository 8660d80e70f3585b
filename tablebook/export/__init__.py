"""Files to take to the table."""
