"""A game's cards laid out to look at. The pictures come from its pack's `gallery` part."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _, speaking
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.packs import part_of
from tablebook_widgets.drawing import Scene, to_img


class CardPictures(Protocol):
    """A pack's `gallery` part. It draws in the current language, with the kit's numbers."""

    def group_pictures(self, kit: Kit, group: str | None) -> Sequence[Scene]:
        """The pictures of a group, or of every card. An unknown group is an error."""

    def card_picture(self, kit: Kit, card: str) -> Scene | None:
        """One card at full size, or None if this id is no card's."""


def card_picture(game: str, kit: Kit, rule: str) -> Scene | None:
    """The card with this rule's id, to show beside its options as the house-rules form does.

    None if the rule is not a card, or the game has no pictures of its cards.
    """
    pictures: CardPictures | None = part_of(game, "gallery")
    return pictures.card_picture(kit, rule) if pictures else None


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
    for the 6×6 grid; in Dragon it is "troops" or "locations". With no group, every card is shown.
    Your own `cards` are shown among the others, or alone with the group "new".
    """
    with speaking(language):
        rules = find_rules(game, cards)
        kit = rules.kit(options)
        pictures: CardPictures | None = part_of(rules.id, "gallery")
        if pictures is None:
            text = _("There is no card gallery for the game {game}.")
            raise TablebookError(text.format(game=repr(rules.id)))
        return Gallery(pictures.group_pictures(kit, group))
