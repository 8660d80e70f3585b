"""Lessons: short steps on a live board, and a first game that explains itself."""

from .attempts import check_lesson
from .course import Lessons, lessons_of
from .first_game import FirstGame
from .lesson import Lesson

__all__ = ["FirstGame", "Lesson", "Lessons", "check_lesson", "lessons_of"]
