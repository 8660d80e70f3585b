"""The rulebooks' live examples, by game and name."""

from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_
from tablebook_rules.packs import needed_part
from tablebook_widgets.base.panel import Panel

from .toy import Toy, ToyPanel
from .walkthrough import Walkthrough, WalkthroughPanel


def examples_of(game: str) -> dict[str, Toy | Walkthrough]:
    return dict(needed_part(game, "examples"))


def example(game: str, name: str, language: str | None = None) -> Panel:
    """A small live example of one rule or chapter, such as example("dragon", "duel")."""
    known = examples_of(game)
    if name not in known:
        raise TablebookError(unknown(N_("example"), name, known))
    found = known[name]
    return (
        ToyPanel(found, language) if isinstance(found, Toy) else WalkthroughPanel(found, language)
    )
