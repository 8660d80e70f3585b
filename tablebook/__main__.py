"""`python -m tablebook`, for when the `tablebook` command is not on the PATH."""

from tablebook.cli import app

app(prog_name="tablebook")
