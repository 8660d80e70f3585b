"""The games that come in the box."""
