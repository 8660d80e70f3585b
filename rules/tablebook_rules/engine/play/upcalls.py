"""Pictures and DataFrames are supplied from above, so that the rules import neither."""

from collections.abc import Callable
from typing import Any

from ..text.errors import TablebookError
from ..text.language import _

hooks: dict[str, Callable[..., Any]] = {}


def supplied(name: str) -> Callable[..., Any]:
    if name not in hooks:
        raise TablebookError(_("Pictures and tables need `import tablebook` first."))
    return hooks[name]
