"""The pictures of the cards, made from their definitions: the pack's `gallery` part."""

from dataclasses import replace

from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.moonlit.rules.catalogue import MoonlitKit
from tablebook_widgets.drawing import Group, Scene

from .art import large_card
from .art.timelines import timeline_grid

# Four abreast in a notebook on a laptop's screen.
_SCALE, _MARGIN = 0.88, 4


def card_picture(kit: MoonlitKit, card: str) -> Scene | None:
    return large_card(card, kit.printed, kit.words) if card in kit.printed else None


def group_pictures(kit: MoonlitKit, group: str | None) -> list[Scene]:
    groups = [*kit.groups, "timelines", "new"]
    if group is not None and group not in groups:
        raise TablebookError(unknown(N_("group of cards"), group, groups))
    if group == "timelines":
        return [timeline_grid(kit)]
    shown = [group] if group in kit.groups else kit.groups
    ids = [card for g in shown for card, facts in kit.printed.items() if facts["group"] == g]
    if group == "new":
        ids = [card for card in ids if "author" in kit.printed[card]]
    return [_spaced(large_card(card, kit.printed, kit.words)) for card in ids]


def _spaced(card: Scene) -> Scene:
    """The margin is part of the picture, since an untrusted notebook may drop styles."""
    width, height = (_SCALE * side + 2 * _MARGIN for side in (card.width, card.height))
    shapes = (Group(card.shapes, _MARGIN, _MARGIN, _SCALE),)
    return replace(card, width=width, height=height, shapes=shapes)
