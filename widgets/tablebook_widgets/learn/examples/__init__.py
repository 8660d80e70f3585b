"""The rulebooks' live examples."""
