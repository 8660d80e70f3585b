"""A game's cards laid out to look at, made from their definitions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.games.moonlit.rules.catalogue import GROUPS, MoonlitKit
from tablebook_rules.library import OwnCards, find_rules
from tablebook_widgets.drawing import Group, Scene, to_img

from .art import large_card
from .art.timelines import timeline_grid

# Four abreast in a notebook on a laptop's screen.
_SCALE, _MARGIN = 0.88, 4


class Gallery:
    """Pictures that flow to the width of a notebook, and show without a kernel."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._scenes = tuple(scenes)

    def _repr_html_(self) -> str:
        return f"<div>{''.join(map(to_img, self._scenes))}</div>"

    def __repr__(self) -> str:
        return "\n".join(scene.caption for scene in self._scenes)


def gallery(
    game: str | Rules[Any] = "moonlit",
    group: str | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    cards: OwnCards = None,
    language: str | None = None,
) -> Gallery:
    """A game's cards, with the numbers that these options give them.

    `group` is "characters", "identities", "items", "encounters" or "scenarios", or "timelines"
    for the 6×6 grid. With no group, every card is shown.
    Your own `cards` are shown among the others, or alone with the group "new".
    """
    with speaking(language):
        kit, groups = _kit(find_rules(game, cards), options), [*GROUPS, "timelines", "new"]
        if group is not None and group not in groups:
            raise TablebookError(unknown(N_("group of cards"), group, groups))
        if group == "timelines":
            return Gallery([timeline_grid(kit.printed, kit.words)])
        shown = [group] if group in GROUPS else GROUPS
        ids = [card for g in shown for card, facts in kit.printed.items() if facts["group"] == g]
        if group == "new":
            ids = [card for card in ids if "author" in kit.printed[card]]
        return Gallery([_spaced(large_card(card, kit.printed, kit.words)) for card in ids])


def _kit(rules: Rules[Any], options: Mapping[str, Any] | None) -> MoonlitKit:
    kit = rules.kit(options)
    if not isinstance(kit, MoonlitKit):
        text = _("There is no card gallery for the game {game}.")
        raise TablebookError(text.format(game=repr(rules.id)))
    return kit


def _spaced(card: Scene) -> Scene:
    """The margin is part of the picture, since an untrusted notebook may drop styles."""
    width, height = (_SCALE * side + 2 * _MARGIN for side in (card.width, card.height))
    shapes = (Group(card.shapes, _MARGIN, _MARGIN, _SCALE),)
    return replace(card, width=width, height=height, shapes=shapes)
