"""Answering a question from a rulebook: its terms, its sentences and their ranking."""
