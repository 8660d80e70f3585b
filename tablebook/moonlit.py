"""All that a new card or a variant of Strange Tales of the Moonlit Night needs.

See docs/design/hooks.md and docs/design/moonlit-variants.md.
"""

from inspect import isfunction as _isfunction

from tablebook_rules.engine.authoring.watch import tracked as _tracked
from tablebook_rules.games.moonlit.cards.toolkit import *  # noqa: F403
from tablebook_rules.games.moonlit.definition import Moonlit  # noqa: F401

_NAMES = [name for name in dir() if name[0] != "_"]
# Out of a type checker's sight, since it would read a computed list as an empty one.
globals()["__all__"] = _NAMES
# A designer's verbs check how they are called. The built-in cards use the bare ones, for speed.
globals().update({name: _tracked(verb) for name in _NAMES if _isfunction(verb := globals()[name])})
