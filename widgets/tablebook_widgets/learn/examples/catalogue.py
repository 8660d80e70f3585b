"""The rulebooks' live examples, by game and name."""

from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, speaking
from tablebook_rules.packs import needed_part
from tablebook_widgets.base.panel import Panel, frame_of
from tablebook_widgets.base.variants import StandardNote

from .toy import Toy, ToyPanel
from .walkthrough import Walkthrough, WalkthroughPanel


def examples_of(game: str) -> dict[str, Toy | Walkthrough]:
    return dict(needed_part(game, "examples"))


def example(game: str | Rules[Any], name: str, language: str | None = None) -> Panel:
    """A small live example of one rule or chapter, such as example("dragon", "duel")."""
    known = examples_of(game.id if isinstance(game, Rules) else game)
    if name not in known:
        raise TablebookError(unknown(N_("example"), name, known))
    found = known[name]
    panel = (
        ToyPanel(found, language) if isinstance(found, Toy) else WalkthroughPanel(found, language)
    )
    with speaking(language):
        note = StandardNote(frame_of(panel), game)
        note.draw()
    panel.children = [*note.widgets, *panel.children]
    return panel
