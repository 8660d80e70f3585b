"""Lessons: short steps on a live board, and a first game that explains itself."""

from .course import Lessons, lessons_of
from .first_game import FirstGame
from .judging import check_lesson
from .lesson import Lesson

__all__ = ["FirstGame", "Lesson", "Lessons", "check_lesson", "lessons_of"]
