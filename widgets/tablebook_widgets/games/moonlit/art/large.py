"""A card at full size, with all that is printed on it."""

from collections.abc import Mapping
from dataclasses import replace

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.games.moonlit.rules.view_parts import Printed
from tablebook_widgets.drawing import Circle, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import BRASS, FADED, INK, PAPER, PARCHMENT

from .captions import chips_of, effect_of, marks_of, title_of
from .cards import stat_chip
from .emblems import emblem
from .paints import CRESCENT, MOON, NIGHT, motif, star, suit

# A poker card is 2.5 by 3.5 inches.
WIDTH, HEIGHT = 250, 350

_KINDS = {
    "characters": N_("Character card"),
    "identities": N_("Identity card"),
    "items": N_("Item card"),
    "encounters": N_("Encounter card"),
    "scenarios": N_("Scenario card"),
    "neutrals": N_("Neutral piece"),
}
_STARS = ((30, 72, 0.8), (58, 104, 0.5), (66, 66, 0.4), (190, 112, 0.7), (226, 98, 0.4))
_PINE = "M0-20L6-9 3-9 9 1 5 1 11 12-11 12-5 1-9 1-3-9-6-9Z"
_PINES = ((23, 152, 1.25), (46, 158, 0.9), (66, 162, 0.6), (203, 159, 0.8), (226, 153, 1.3))
_MOST_LINES = 14


def large_card(card_id: str, printed: Mapping[str, Printed], words: Words) -> Scene:
    """One card, 250 × 350, in the current language."""
    facts, name = printed[card_id], words.name(card_id)
    group = facts["group"]
    dark, light = suit(group)
    subtitle = title_of(card_id, words) or _(_KINDS[group])
    numbers = _numbers(facts)
    effect = _effect(card_id, facts, words)
    shapes = (
        Rect(0, 0, WIDTH, HEIGHT, NIGHT, radius=13),
        Rect(7, 7, 236, 190, dark, radius=7),
        *_night(),
        fit(Text(125, 26, name, 21, MOON, bold=True, serif=True), 218),
        fit(Text(125, 46, subtitle, 13, light, serif=True), 218),
        Path(
            "M7 166Q125 152 243 166L243 336Q243 343 236 343L14 343Q7 343 7 336Z",
            PARCHMENT if facts.get("blank") else PAPER,
        ),
        Circle(125, 116, 56, dark, BRASS, 1.5),
        emblem(card_id, group, 125, 116, 104, words.picture(card_id)),
        *numbers,
        *paragraph(Text(125, 269 if numbers else 250, effect, 15, INK), 214, 104),
        *_foot(facts),
        Rect(7, 7, 236, 336, None, BRASS, 1.2, 7),
    )
    return Scene(WIDTH, HEIGHT, shapes, caption=f"{name}: {effect}")


def _effect(card_id: str, facts: Printed, words: Words) -> str:
    if facts.get("blank"):
        return _("The designer gave this a name and no more. It stays out of play.")
    return effect_of(card_id, words)


def paragraph(text: Text, width: float, height: float) -> list[Text]:
    """The text in lines, made smaller until they fit the height."""
    lines = wrap(text, width, _MOST_LINES)
    if len(lines) * text.size * 1.2 <= height or text.size <= 6:
        # Narrower lines, if there are no more of them, rather than a last one of a single sign.
        narrower = wrap(text, width - 2 * text.size, _MOST_LINES)
        is_orphaned = len(lines) > 1 and len(lines[-1].text) <= 2
        return narrower if is_orphaned and len(narrower) == len(lines) else lines
    return paragraph(replace(text, size=text.size - 0.5), width, height)


def _night() -> list[Shape]:
    return [
        *(Circle(125, 116, radius, "#fdf1c712") for radius in (63, 70)),
        motif(CRESCENT, MOON, 216, 74, 1.1),
        *(star(*place) for place in _STARS),
        *(motif(_PINE, NIGHT, *place) for place in _PINES),
    ]


def _numbers(facts: Printed) -> list[Shape]:
    """The row under the picture: chips with their labels, or one line of words."""
    if facts.get("blank"):
        stamp = Text(125, 196, _("Blank"), 15, PAPER, bold=True, serif=True)
        return [Rect(85, 184, 80, 24, FADED, radius=12), stamp]
    if facts["group"] == "scenarios":
        slot = _("Timeline {slot}").format(slot="-".join(map(str, facts["slot"])))
        return [Text(125, 195, slot, 15, suit("scenarios").dark, bold=True, serif=True)]
    chips = chips_of(facts)
    widths = [31 + text_width(label, 11) for _stat, _value, label in chips]
    x = 125 - (sum(widths) + 8 * (len(chips) - 1)) / 2
    shapes: list[Shape] = []
    for (stat, value, label), width in zip(chips, widths, strict=True):
        shapes += (
            stat_chip(stat, value, x + 14, 196, 1.1),
            Text(x + 31, 196, label, 11, FADED, "start"),
        )
        x += width + 8
    return shapes


def _foot(facts: Printed) -> list[Shape]:
    notes = marks_of(facts)
    if "copies" in facts:
        notes.append(_("{copies} in the deck").format(copies=facts["copies"]))
    if "author" in facts:
        notes.append(_("By {author}").format(author=facts["author"]))
    return [fit(Text(125, 331, " · ".join(notes), 11, FADED, bold=True), 224)] if notes else []
