"""The boards, lessons and examples of the games that come in the box."""
