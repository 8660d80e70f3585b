"""A card or a location, held up to be read on a phone."""

from dataclasses import replace

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.games.dragon.cards.troops import HERMIT, duel
from tablebook_rules.games.dragon.text.matchups import matchups
from tablebook_widgets.drawing import Group, Rect, Spot, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import FADED, INK

from .battle import house_rule
from .cards import COLOURS, named_card, split
from .landscapes import landscape, new_landscape
from .new_cards import opening
from .ring import ban_in_words, bans_at, effects_of, numbered
from .sketch import Drawing

_LEFT, _WIDTH, _LINE = 14, 332, 19
_ONE_OF_EACH = {
    **{kind: f"{kind}-1" for kind in ("infantry", "spearman", "cavalry", "mage")},
    "dragon": "red-dragon",
    HERMIT: HERMIT,
}


def draw_reading(drawing: Drawing, top: float, bottom: float) -> None:
    """Over the part of the board between these heights, which a tap then uncovers."""
    words, thing = drawing.words, drawing.reading
    if thing not in drawing.readable:
        return
    if thing.isdecimal():
        number = int(thing)
        card = drawing.new_places.get(number)
        picture = new_landscape(words, card) if card else landscape(number)
        title, lines = numbered(words, number), _of_place(drawing, number)
        art, high = Group(picture, 180 - 38 * 2.4, 0, 2.4), 96
    else:
        title, lines = words.name(thing), _of_troop(drawing, thing)
        art, high = named_card(drawing, 180 - 31 * 1.4, 0, thing, 1.4), 120
    rows = [
        row
        for line in filter(None, lines)
        for row in wrap(Text(_LEFT + 16, 0, line, 14, INK, "start"), _WIDTH - 32, 8)
    ][:13]
    height = high + 88 + _LINE * len(rows)
    y = max(bottom - height - 8, 6)
    drawing.add(Rect(5, top, 350, bottom - top, "#0b1f1ab8", radius=8))
    drawing.panel(_LEFT, y, _WIDTH, height)
    drawing.add(
        Group((art,), 0, y + 16),
        fit(Text(180, y + high + 36, title, 19, INK, bold=True, serif=True), _WIDTH - 32),
        *(replace(row, y=y + high + 62 + _LINE * n) for n, row in enumerate(rows)),
        Text(180, y + height - 18, _("Tap to close"), 12, FADED),
    )
    top = min(top, y)
    drawing.spots.append(Spot(0, top, 360, max(bottom, y + height) - top, focus=drawing.unread))


def _of_place(drawing: Drawing, number: int) -> list[str]:
    effects = listed(text for text, _ink in effects_of(drawing.state["locations"][str(number)]))
    if card := drawing.new_places.get(number):
        arrival = opening(drawing.words, card)
    elif effects:
        arrival = _("On arrival: {effects}.").format(effects=effects)
    else:
        arrival = "" if drawing.changed("arrive") else _("Nothing happens on arrival.")
    bans = listed(ban_in_words(drawing.words, ban) for ban in bans_at(drawing, number))
    fight = _("In a battle here: {bans}.").format(bans=bans) if bans else ""
    return [arrival, house_rule(drawing, "arrive"), fight]


def _of_troop(drawing: Drawing, face: str) -> list[str]:
    words = drawing.words
    new = {card: facts["beats"] for card, facts in drawing.new_cards.items() if "beats" in facts}
    if face in new:
        return [matchups(words, face, new), house_rule(drawing, "type_beats")]
    if face == UNKNOWN or split(face)[0] not in COLOURS:
        return []
    kind = "dragon" if face.endswith("-dragon") else split(face)[0]
    wins = {
        _("Dragon") if other == "dragon" else words.name(other): duel(face, card).winner == 0
        for other, card in _ONE_OF_EACH.items()
        if other != kind
    }
    wins |= {words.name(card): not {face, kind} & set(beats) for card, beats in new.items()}
    beaten, beaten_by = ([name for name in wins if wins[name] is won] for won in (True, False))
    if rewritten := house_rule(drawing, "type_beats", "hermit_beats"):
        lines = [rewritten]
    else:
        lines = [_("It beats: {troops}.").format(troops=listed(beaten))]
        if beaten_by:
            lines.append(_("It loses to: {troops}.").format(troops=listed(beaten_by)))
    return [*lines, opening(words, "D7" if face == HERMIT else "D6")]
