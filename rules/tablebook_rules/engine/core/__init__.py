"""What lies on a table, and the verbs that rules are written in."""
