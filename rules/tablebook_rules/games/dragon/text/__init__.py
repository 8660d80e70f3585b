"""The rulebook, and every name, log line and prompt."""
