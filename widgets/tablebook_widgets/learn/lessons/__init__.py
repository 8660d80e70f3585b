"""Lessons: short steps on a live board, and a first game that explains itself."""

from .attempts import check_lesson
from .course import Lessons
from .lesson import Lesson
from .syllabus import lessons_of

__all__ = ["Lesson", "Lessons", "check_lesson", "lessons_of"]
