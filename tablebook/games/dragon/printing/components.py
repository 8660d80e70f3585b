"""The troops, the locations and the chips."""

from tablebook.export.sheets import CARD_HEIGHT, CARD_WIDTH, Card, Piece, chips, counter, pawns
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.dragon.cards.troops import DRAGONS, HERMIT, REGULARS, duel
from tablebook_rules.games.dragon.options import PLACES, location, new_places, new_troops
from tablebook_rules.games.dragon.rules.views import location_part
from tablebook_rules.games.dragon.text.matchups import matchups
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import BLUE, BRASS, HEART, INK, PAPER, RED, SHIELD
from tablebook_widgets.games.dragon.cards import COLOURS, split
from tablebook_widgets.games.dragon.icons import breath, colours_of, icon, initials, new_icon
from tablebook_widgets.games.dragon.landscapes import landscape, new_landscape
from tablebook_widgets.games.dragon.new_cards import opening
from tablebook_widgets.games.dragon.ring import ban_in_words, effects_of, numbered

_SEE = N_("See house rule {rule}")
_WINE = "#6e2230"
_BACK = (
    Rect(10, 10, 230, 330, None, _WINE, 3, 12),
    Path("M125 45L215 175 125 305 35 175Z", None, BRASS, 2),
    Group(icon("dragon", _WINE, "#fff"), 125, 175, 2.2),
)


def cards(kit: Kit, _players: int) -> list[Card]:
    counts = kit.box.counts.items()
    return [Card(face, _("Troops"), troop_face(face, kit), _BACK, n) for face, n in counts if n]


def troop_face(face: str, kit: Kit) -> tuple[Shape, ...]:
    if face in new_troops(kit.options):
        return _new_troop_face(face, kit)
    kind, value = split(face)
    ink, tint = COLOURS[kind]
    dragon = kind in DRAGONS
    shapes: list[Shape] = [
        Circle(125, 150, 82, tint),
        Group(icon("dragon" if dragon else kind, ink, tint), 125, 150, 2.9),
    ]
    if dragon and kind != "white-dragon":
        ink = tint
    if value:
        shapes.append(Text(42, 42, value, 52, ink, bold=True, serif=True))
    else:
        mark = (breath(kind.removesuffix("-dragon"), ink),) if dragon else icon(kind, ink, "#fff")
        shapes.append(Group(mark, 36, 40, 2.4 if dragon else 1))
    return (
        Rect(1, 1, 248, 348, None, ink, 2, 13),
        *shapes,
        fit(Text(125, 262, kit.words.name(kind), 28, ink, bold=True, serif=True), 226),
        *wrap(Text(125, 307, _beats(face, kit), 13.5, INK), 216, 3),
    )


def _new_troop_face(face: str, kit: Kit) -> tuple[Shape, ...]:
    (ink, tint), name = colours_of(face), kit.words.name(face)
    return (
        Rect(1, 1, 248, 348, None, ink, 2, 13),
        Circle(125, 150, 82, tint),
        Group(new_icon(name, kit.words.picture(face), ink, tint), 125, 150, 3.6),
        fit(Text(42, 40, initials(name), 40, ink, bold=True, serif=True), 62),
        fit(Text(236, 20, _("New card"), 12, INK, "end"), 120),
        fit(Text(125, 262, name, 28, ink, bold=True, serif=True), 226),
        *wrap(Text(125, 307, _beats(face, kit), 13.5, INK), 216, 3),
    )


def _beats(face: str, kit: Kit) -> str:
    for step in ("hermit_beats", "spares") if face == HERMIT else ("type_beats",):
        if step in kit.steps.replaced:
            return _(_SEE).format(rule="D7" if face == HERMIT else "D5")
    if face in (new := new_troops(kit.options)):
        return matchups(kit.words, face, new)
    if face == HERMIT:
        return sentences(_("Beats any other card, but kills nothing."), _hermit_slayers(kit))
    rivals = [*(f"{kind}-1" for kind in (*REGULARS, "mage")), *DRAGONS, *new]
    others = [rival for rival in rivals if split(rival)[0] != split(face)[0]]
    beaten = [split(r)[0] for r in others if duel(face, r, kit.options).winner == 0]
    return _("Beats: {troops}").format(troops=kit.words.name(beaten))


def _hermit_slayers(kit: Kit) -> str:
    slayers = [card for card, beats in new_troops(kit.options).items() if HERMIT in beats]
    return _("But it loses to: {troops}.").format(troops=kit.words.name(slayers)) if slayers else ""


def crib_notes(kit: Kit) -> dict[str, str]:
    words, troops = kit.words, new_troops(kit.options)
    notes = {card: matchups(words, card, troops) for card in troops}
    notes |= {place.id: opening(words, place.id) for place in new_places(kit.options).values()}
    return notes | {"D7": _hermit_slayers(kit)}


def _notes(number: int, kit: Kit) -> list[str]:
    """The location's effects and its ban, a line for each if it has them."""
    place = location(kit.options, number)
    notes = [words for words, _colour in effects_of(location_part(place))]
    bans = [ban_in_words(kit.words, place.ban)] if place.ban else []
    if (new := new_places(kit.options).get(number)) and new.is_scripted:
        notes.insert(0, _("Special effect"))
    if "arrive" in kit.steps.replaced:
        notes = [_(_SEE).format(rule="D2")]
    if bans and "deployable" in kit.steps.replaced:
        bans = [_(_SEE).format(rule="D14")]
    return [" · ".join(part) for part in (notes, bans) if part]


def scenery(number: int, kit: Kit, height: float = 40) -> tuple[Shape, ...]:
    new = new_places(kit.options).get(number)
    return new_landscape(kit.words, new.id, height) if new else landscape(number)


def location_face(number: int, kit: Kit) -> tuple[Shape, ...]:
    """A location card on its side, 352 × 252."""
    new = new_places(kit.options).get(number)
    # The picture gives up its foot to the text of a location that has an effect of its own.
    text = opening(kit.words, new.id) if new and new.is_scripted else ""
    lift, notes = 64 if text else 0, " · ".join(_notes(number, kit))
    return (
        Group(scenery(number, kit, 40 - lift / 4), 24, 16, 4),
        Rect(24, 16, 304, 160 - lift, None, INK, 1.5),
        *(wrap(Text(176, 184, text, 14.5, INK), 320, 4) if text else ()),
        Circle(42, 36, 26, INK, BRASS, 3),
        Text(42, 36, str(number), 30, PAPER, bold=True),
        fit(
            Text(
                176,
                198 - lift,
                kit.words.name(f"location-{number}"),
                27,
                INK,
                bold=True,
                serif=True,
            ),
            320,
        ),
        fit(Text(176, 233 if text else 227, notes, 19, _WINE, bold=True), 320),
    )


def vote_token(side: str) -> Piece:
    if side == "attacker":
        return counter(icon("spearman", INK, "#fff"), _("Attacker"), 0.27)
    return counter((Path(SHIELD, None, INK, 2),), _("Defender"), 0.46)


def pieces(kit: Kit, players: int) -> list[Piece]:
    places = [Group(location_face(number, kit), scale=0.25) for number in PLACES]
    life, prestige = kit.options.life, kit.options.prestige
    # Enough to set up with, and a bank beside that.
    return [
        *(Piece(_("Locations"), CARD_HEIGHT, CARD_WIDTH, (place,)) for place in places),
        *pawns(players),
        *chips(_("Life"), RED, HEART, 5 * players + 5, players * max(1, life // 5) + 1),
        *chips(_("Prestige"), BLUE, SHIELD, 4 * players + 4, players * (prestige // 5 + 1) + 1),
        *[vote_token("attacker")] * players,
        *[vote_token("defender")] * players,
    ]


def chart(kit: Kit) -> Scene:
    shapes: list[Shape] = []
    for place, number in enumerate(PLACES):
        name = numbered(kit.words, number)
        entry: tuple[Shape, ...] = (
            Group(scenery(number, kit), 0, 3, 0.8),
            fit(Text(67, 9, name, 14, INK, "start", bold=True, serif=True), 122),
            *(
                fit(Text(67, 23 + 12 * row, line, 11.5, _WINE, "start"), 120, 6)
                for row, line in enumerate(_notes(number, kit))
            ),
        )
        shapes.append(Group(entry, place % 4 * 198, place // 4 * 48))
    return Scene(792, 138, tuple(shapes), caption=_("Locations"))
