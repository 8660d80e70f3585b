"""A study in plain words and charts, with a game behind each number."""

from .panel import Report

__all__ = ["Report"]
