"""A file that is too large is refused with advice that can be followed, or with none."""

import inspect
import re
from pathlib import Path

import pytest

import tablebook as tb
from tests.widgets.screen import notice, upload

READERS = {
    "enter": lambda path: tb.enter("dragon", path),
    "Scribe": lambda path: tb.Scribe("dragon", text=path),
    "load": tb.load,
    "Replay": tb.Replay,
    "Table": tb.Table,
    "HouseRules.of": tb.HouseRules.of,
    "read_house_rules": tb.read_house_rules,
}


@pytest.mark.parametrize("reader", READERS)
def test_limit_mb_is_advised_only_with_a_function_that_takes_it(reader):
    with Path("big.txt").open("wb") as file:
        file.truncate(65 * 1024 * 1024)
    with pytest.raises(tb.BadFile, match="the limit is") as refusal:
        READERS[reader]("big.txt")
    named = re.findall(r"tb\.(\w+)\(\)", str(refusal.value))
    assert bool(named) == ("limit_mb" in str(refusal.value)) == (reader not in ("enter", "Scribe"))
    assert all("limit_mb" in inspect.signature(getattr(tb, name)).parameters for name in named)


def test_an_upload_is_given_no_advice_about_arguments():
    form = tb.HouseRulesForm("dragon")
    upload(form, "big.toml", b" " * 2 * 1024 * 1024)
    assert notice(form).endswith("it is 2.0 MB, and the limit is 1 MB.")
