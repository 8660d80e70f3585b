"""What a lower layer needs of a higher one, such as `Game.run` of the bots, is supplied from above.

`tablebook_rules/wiring.py` supplies all but pictures and DataFrames, which come with `tablebook`.
"""

from collections.abc import Callable
from typing import Any

from ..text.errors import TablebookError
from ..text.language import _

hooks: dict[str, Callable[..., Any]] = {}


def supplied(name: str) -> Callable[..., Any]:
    if name not in hooks:
        raise TablebookError(_("Pictures and tables need `import tablebook` first."))
    return hooks[name]
