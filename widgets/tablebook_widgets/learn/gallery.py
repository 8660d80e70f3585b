"""A game's cards laid out to look at. The pictures are its pack's `gallery` part, or plain."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, speaking
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.packs import part_of
from tablebook_widgets.drawing import Group, Rect, Scene, Text, to_img
from tablebook_widgets.drawing.palette import INK, PARCHMENT
from tablebook_widgets.plain.faces import large_face


class CardPictures(Protocol):
    """A pack's `gallery` part. It draws in the current language, with the kit's numbers."""

    def group_pictures(self, kit: Kit, group: str | None) -> Sequence[Scene]:
        """The pictures of a group, or of every card. An unknown group is an error."""

    def card_picture(self, kit: Kit, card: str) -> Scene | None:
        """One card at full size, or None if this id is no card's."""


class _Printed(dict[str, Any]):
    """As much of a view as a face needs."""

    def __init__(self, kit: Kit) -> None:
        super().__init__(cards=kit.box.printed)
        self.words = kit.words


class _PlainPictures:
    """Whatever is in the box. A group is a word in one of the sheet's columns, such as a type."""

    def group_pictures(self, kit: Kit, group: str | None) -> Sequence[Scene]:
        faces = list(kit.box.counts)
        if not faces:
            raise TablebookError(_("This game has no cards to show."))
        if group is not None:
            groups: dict[str, list[str]] = {}
            for face, card in kit.box.printed.items():
                for trait in dict.fromkeys(_in_every_language(card["traits"])):
                    groups.setdefault(trait, []).append(face)
            if str(group).lower() not in groups:
                raise TablebookError(unknown(N_("group"), group, groups))
            faces = groups[str(group).lower()]
        return [self._counted(kit, face) for face in faces]

    def card_picture(self, kit: Kit, card: str) -> Scene | None:
        return self._counted(kit, card) if card in kit.box.counts else None

    def _counted(self, kit: Kit, face: str) -> Scene:
        card, copies = large_face(_Printed(kit), face), f"× {kit.box.counts.get(face, 0)}"
        width, foot = card.width + 12, card.height + 4
        shapes = (
            Group(card.shapes, 6, 4),
            Rect(width / 2 - 22, foot + 4, 44, 18, PARCHMENT, radius=9),
            Text(width / 2, foot + 13, copies, 12, INK, bold=True),
        )
        return Scene(width, foot + 28, shapes, caption=f"{card.caption} {copies}")


def _in_every_language(traits: Sequence[str]) -> list[str]:
    said = []
    for language in LANGUAGES:
        with speaking(language):
            said += [_(trait).lower() for trait in traits]
    return said


def _pictures_of(game: str) -> CardPictures:
    return part_of(game, "gallery") or _PlainPictures()


def card_picture(game: str, kit: Kit, rule: str) -> Scene | None:
    """The card with this rule's id, to show beside its text. None if the rule is not a card."""
    return _pictures_of(game).card_picture(kit, rule)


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
    In a game of your own, a group is a word in a column of its sheet, such as a type.
    """
    with speaking(language):
        rules = find_rules(game, cards)
        return Gallery(_pictures_of(rules.id).group_pictures(rules.kit(options), group))
