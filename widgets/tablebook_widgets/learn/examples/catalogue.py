"""The rulebooks' live examples, by game and name."""

from importlib import import_module

from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_
from tablebook_rules.library import GAMES
from tablebook_widgets.base.panel import Panel

from .toy import Toy, ToyPanel
from .walkthrough import Walkthrough, WalkthroughPanel


def examples_of(game: str) -> dict[str, Toy | Walkthrough]:
    if game not in GAMES:
        raise TablebookError(unknown(N_("game"), game, GAMES))
    return dict(import_module(f"tablebook_widgets.games.{game}.examples").EXAMPLES)


def example(game: str, name: str, language: str | None = None) -> Panel:
    """A small live example of one rule or chapter, such as example("dragon", "duel")."""
    known = examples_of(game)
    if name not in known:
        raise TablebookError(unknown(N_("example"), name, known))
    found = known[name]
    return (
        ToyPanel(found, language) if isinstance(found, Toy) else WalkthroughPanel(found, language)
    )
