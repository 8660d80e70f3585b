"""How often look-up puts the right rule among its first three results.

Each line of questions.tsv has a game, a language, a question and the accepted ids, with tabs
between them. Commas or spaces part the ids. Blank lines, and those that start with #, are skipped.
"""

from functools import cache
from pathlib import Path

import tablebook  # noqa: F401  (it registers the games)
from tablebook_rules.library import find_rules
from tablebook_widgets.learn.lookup.index import Index


@cache
def index(game):
    return Index(find_rules(game), None)


def read_questions(path):
    lines = path.read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line.strip() and line[0] != "#"]
    return [(*row[:3], set(row[3].replace(",", " ").split())) for row in rows if row[0] != "game"]


def missed(questions, first=3):
    return [q for q in questions if q[3].isdisjoint(index(q[0]).search(q[2])[:first])]


def share(questions, first=3):
    found = len(questions) - len(missed(questions, first))
    return f"{found} of {len(questions)} ({found / len(questions):.0%})"


def measure():
    questions = read_questions(Path(__file__).with_name("questions.tsv"))
    title = "Model-written questions with their rule"
    met = 10 * len(missed(questions)) <= len(questions)
    yield f"{title} in the first three", share(questions), "9 in 10", met
    for group in sorted({q[:2] for q in questions}):
        some = [q for q in questions if q[:2] == group]
        yield f"The same: {', '.join(group)}", share(some), "", None
    yield f"{title} first", share(questions, 1), "", None
