"""How the people at a table like it to run. Saved games carry this, so that it is resumed."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from tablebook_rules.engine.records.record import Record, tree_of


class TableSettings(BaseModel):
    pace: float = Field(default=0.7, ge=0, allow_inf_nan=False)
    offers: dict[str, Literal["always", "own turn", "never"]] = {}
    skip_forced: bool = True
    give_usual: bool = True


def saved_settings(record: Record | None) -> TableSettings:
    """They decide nothing about the game, so damaged ones give way to the usual ones."""
    with suppress(ValidationError):
        if record is not None:
            return TableSettings.model_validate(tree_of(record).header.get("table", {}))
    return TableSettings()
