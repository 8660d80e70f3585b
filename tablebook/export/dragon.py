"""Dragon-Slaying Hooligans on paper."""

from tablebook_rules.dragon.options import PLACES, location
from tablebook_rules.dragon.troops import DRAGONS, HERMIT, REGULARS, duel
from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.seats import SEATS
from tablebook_rules.engine.tabletop import Kit
from tablebook_widgets.dragon.cards import COLOURS, split
from tablebook_widgets.dragon.icons import breath, icon
from tablebook_widgets.dragon.landscapes import landscape
from tablebook_widgets.dragon.ring import BANS, effects_of
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import BLUE, BRASS, HEART, INK, PAPER, RED, SHIELD

from .edition import Edition
from .sheets import CARD_HEIGHT, CARD_WIDTH, Card, Piece, chips, counter, pawns

_WINE = "#6e2230"
_BACK = (
    Rect(10, 10, 230, 330, None, _WINE, 3, 12),
    Path("M125 45L215 175 125 305 35 175Z", None, BRASS, 2),
    Group(icon("dragon", _WINE, "#fff"), 125, 175, 2.2),
)


def _cards(kit: Kit) -> list[Card]:
    counts = kit.box.counts.items()
    return [Card(face, _troop(face, kit), _BACK, n) for face, n in counts if n]


def _troop(face: str, kit: Kit) -> tuple[Shape, ...]:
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


def _beats(face: str, kit: Kit) -> str:
    if face == HERMIT:
        return _("Beats any other card, but kills nothing.")
    rivals = [f"{kind}-1" for kind in (*REGULARS, "mage")] + list(DRAGONS)
    own = split(face)[0]
    beaten = [split(r)[0] for r in rivals if split(r)[0] != own and duel(face, r).winner == 0]
    return _("Beats: {troops}").format(troops=kit.words.name(beaten))


def _notes(number: int, kit: Kit) -> str:
    place = location(kit.options, number)
    notes = [words for words, _colour in effects_of(place.model_dump())]
    return " · ".join([*notes, _(BANS[place.ban])] if place.ban else notes)


def _location(number: int, kit: Kit) -> tuple[Shape, ...]:
    """A location card on its side, 352 × 252."""
    return (
        Group(landscape(number), 24, 16, 4),
        Rect(24, 16, 304, 160, None, INK, 1.5),
        Circle(42, 36, 26, INK, BRASS, 3),
        Text(42, 36, str(number), 30, PAPER, bold=True),
        fit(
            Text(176, 198, kit.words.name(f"location-{number}"), 27, INK, bold=True, serif=True),
            320,
        ),
        fit(Text(176, 227, _notes(number, kit), 19, _WINE, bold=True), 320),
    )


def _pieces(kit: Kit) -> list[Piece]:
    votes = [
        counter(picture, label, 0.27)
        for picture, label in (
            (icon("infantry", INK, "#fff"), _("Attacker")),
            ((Group((Path(SHIELD, None, INK, 2),), scale=1.7),), _("Defender")),
        )
        for _seat in SEATS
    ]
    life, prestige = kit.options.life, kit.options.prestige
    return [
        *(Piece(CARD_HEIGHT, CARD_WIDTH, (Group(_location(n, kit), scale=0.25),)) for n in PLACES),
        *pawns(),
        *chips(_("Life"), RED, HEART, 45, 9 + len(SEATS) * max(0, (life - 1) // 5)),
        *chips(_("Prestige"), BLUE, SHIELD, 36, 9 + len(SEATS) * (prestige // 5)),
        *votes,
    ]


def _chart(kit: Kit) -> Scene:
    shapes: list[Shape] = []
    for place, number in enumerate(PLACES):
        name = f"{number} {kit.words.name(f'location-{number}')}"
        entry = (
            Group(landscape(number), 0, 3, 0.8),
            fit(Text(67, 11, name, 14, INK, "start", bold=True, serif=True), 126),
            fit(Text(67, 28, _notes(number, kit), 12, _WINE, "start"), 128, 6),
        )
        shapes.append(Group(entry, place % 4 * 198, place // 4 * 42))
    return Scene(792, 124, tuple(shapes), caption=_("Locations"))


_CRIB = {
    "D8": N_(
        "Lay the locations in a random ring. Everyone takes **{life}** life, **{prestige}** "
        "prestige and **{hand}** of the troops."
    ),
    "D9": N_(
        "Draw **{draw}**. Roll two dice, go to the location with that number, and apply it. Then "
        "you may attack."
    ),
    "D11": N_(
        "Before the pawn moves, anyone may pay **{reroll_cost}** prestige for a "
        "reroll.{reroll_with_life|True= Life may pay what prestige cannot, but never your last "
        "life.|False=}"
    ),
    "D12": N_("Name a player within as many steps round the ring as you have life."),
    "D13": N_("Everyone, alive or dead, secretly backs a side. Each prestige is one vote."),
    "D14": N_(
        "Lay at most one card for each vote, and none that your own location bans. "
        "{deployment|sealed=Both choose at once.|attacker_first=The attacker chooses first.} The "
        "defender shows."
    ),
    "D15": N_(
        "The attacker leads, and the defender must answer. The loser dies; the winner is wounded "
        "and sits out."
    ),
    "D5": N_("Infantry › Spearman › Cavalry › Infantry. Mage › Dragon › regulars › Mage."),
    "D6": N_(
        "The higher value wins. Dragons: red › green › white › red. Identical cards both die."
    ),
    "D7": N_("A Hermit beats any other card, which goes back to its owner's hand."),
    "D16": N_(
        "Win with a Dragon: **+{dragon_win_prestige}** prestige. Kill a Dragon: "
        "**+{dragon_kill_prestige}**."
    ),
    "D17": N_(
        "A winner of value **{recovery_value}** or less rolls a die, and is fresh again on its "
        "value or more."
    ),
    "D18": N_(
        "The only side with fresh troops wins. If neither has any, the wounded become fresh; if "
        "there are none, it is a draw."
    ),
    "D19": N_(
        "A beaten defender loses **{defender_penalty}** life; a beaten attacker "
        "**{attacker_penalty}** prestige, or life if they have none. The loser's wounded "
        "{loser_wounded|discard=are discarded|hand=go back to hand}."
    ),
    "D20": N_(
        "The victor discards their wounded, or gives them to another player for **{gift_life}** "
        "life."
    ),
    "D21": N_(
        "Turn up a card for each of the victor's fresh troops. A win {hunt|duel=by type or within"
        " a type|type=by type} captures it. A Hermit {hermit_hunts|False=captures "
        "nothing|True=captures too}."
    ),
    "D23": N_(
        "The last player alive scores **{points.winner}**, the last to die "
        "**{points.runner_up}**, and the others **{points.others}**."
    ),
}

EDITION = Edition(
    credit=N_("Designed by 怕鼠的猫 (game no. 20090067, 2009)."),
    crib=_CRIB,
    examples={
        "D3": "range",
        "D7": "duel",
        "D11": "turn",
        "D13": "vote",
        "D18": "battle",
        "D21": "hunt",
    },
    cards=_cards,
    pieces=_pieces,
    chart=_chart,
    assembly=N_(
        "Fold each pawn into a tent. To vote, hide an Attacker or a Defender token in your fist."
    ),
)
