import errno
import subprocess
import sys

import pytest
from pydantic import BaseModel, Field, ValidationError

from tablebook_rules.engine.records.files import os_cause
from tablebook_rules.engine.text.validation import misfit


def test_a_notebook_shows_the_readers_own_line_and_the_message(tmp_path):
    cell = 'import tablebook as tb\ngame = tb.new_game("dragon", players=9)'
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", cell]
    line, message = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert line == 'Line 2: game = tb.new_game("dragon", players=9)'
    assert message.endswith(": The game 'dragon' is for 2 to 8 players, not 9.")


class Pawn(BaseModel):
    name: str
    life: int = Field(5, ge=0)
    dice: list[int] | str = []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "A.name is missing."),
        ({"name": "x", "life": -1}, "A.life is wrong: it must be at least 0 (found -1)."),
        (
            {"name": "x", "dice": [1, "a"]},
            "A.dice.1 is wrong: it must be a whole number (found 'a').",
        ),
    ],
)
def test_a_misfit_is_named_by_its_place(given, words):
    with pytest.raises(ValidationError) as caught:
        Pawn.model_validate(given)
    assert misfit(caught.value, "A") == words


def test_a_refusal_by_the_system_is_explained_or_quoted():
    assert os_cause(OSError(errno.ENOSPC, "No space left on device")) == "the disk is full"
    assert os_cause(OSError(errno.EIO, "Input/output error")) == "Input/output error"
