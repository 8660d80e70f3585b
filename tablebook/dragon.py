"""For variants and new cards of Dragon-Slaying Hooligans. See docs/design/dragon-variants.md."""

from inspect import isfunction as _isfunction

from tablebook_rules.engine.authoring.watch import tracked as _tracked
from tablebook_rules.games.dragon import toolkit as _toolkit
from tablebook_rules.games.dragon.definition import Dragon
from tablebook_rules.games.dragon.own_cards.kinds import Location, Troop
from tablebook_rules.games.dragon.toolkit import *  # noqa: F403

__all__ = ["Dragon", "Location", "Troop"]
__all__ += _toolkit.__all__

# A designer's verbs check how they are called. The rules use the bare ones, for speed.
globals().update({name: _tracked(verb) for name in __all__ if _isfunction(verb := globals()[name])})
