"""Strange Tales of the Moonlit Night on paper."""

from string import ascii_lowercase

from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.seats import SEATS
from tablebook_rules.moonlit.catalogue import GROUPS, MoonlitKit
from tablebook_rules.moonlit.options import TOKENS
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit
from tablebook_widgets.drawing.palette import BRASS, HEART, INK, RED, die
from tablebook_widgets.moonlit.art import emblem, large_card
from tablebook_widgets.moonlit.art.cards import stat_chip
from tablebook_widgets.moonlit.art.paints import CRESCENT, motif, star, suit
from tablebook_widgets.moonlit.terrain import token_piece

from .edition import Edition
from .sheets import Card, Piece, chips, counter, lettering, pawns

_SQUARE = 25
_MOSS = "#5d8271"
# As (first column, first row, columns, rows). The centre is in quarters, and each strip in halves.
# Two strips make the board 12 across and two more 14, so that every square keeps its name.
BOARD = (
    *((column, row, 5, 5) for row in (5, 0) for column in (0, 5)),
    *((10, 0, 2, 5), (10, 5, 2, 5), (0, 10, 6, 2), (6, 10, 6, 2)),
    *((12, 0, 2, 6), (12, 6, 2, 6), (0, 12, 7, 2), (7, 12, 7, 2)),
)


def _cards(kit: MoonlitKit) -> list[Card]:
    return [
        Card(card, large_card(card, kit.printed, kit.words).shapes, _back(group), n)
        for group, cards in kit.groups.items()
        for card in cards
        if (n := kit.box.counts.get(card, 1))
    ]


def _back(group: str) -> tuple[Shape, ...]:
    ink = suit(group).dark
    return (
        Rect(10, 10, 230, 330, None, ink, 3, 12),
        Circle(125, 155, 70, None, BRASS, 2),
        motif(CRESCENT, ink, 128, 155, 4),
        star(152, 140, 2.2, BRASS),
        fit(Text(125, 270, _(GROUPS[group]), 26, ink, bold=True, serif=True), 200),
    )


def _board_part(left: int, bottom: int, columns: int, rows: int) -> Piece:
    shapes: list[Shape] = []
    for column in range(left, left + columns):
        for row in range(bottom, bottom + rows):
            x, y = (column - left) * _SQUARE, (bottom + rows - 1 - row) * _SQUARE
            tint = None if (column + row) % 2 else "#edf4ee"
            shapes.append(Rect(x, y, _SQUARE, _SQUARE, tint, _MOSS, 0.25))
            name = f"{ascii_lowercase[column]}{row + 1}"
            shapes.append(lettering(x + 4.5, y + _SQUARE - 3, name, 3.2, 8, _MOSS))
    wide, high = columns * _SQUARE, rows * _SQUARE
    if high > wide:
        return Piece(high, wide, (Group(tuple(shapes), high, 0, angle=90),))
    return Piece(wide, high, tuple(shapes))


def _timelines(kit: MoonlitKit) -> Piece:
    """The first die picks the row, and the second the column."""
    slots = {tuple(facts["slot"]): card for card, facts in kit.printed.items() if "slot" in facts}
    shapes: list[Shape] = []
    for row in range(1, 7):
        y = 26 * row - 10
        shapes += die(26 * row + 15, 9, row, 9), die(14, y + 10, row, 9)
        shapes.append(lettering(14, y + 20, kit.words.name(f"category-{row}"), 4, 25, INK))
        for column in range(1, 7):
            x = 26 * column + 2
            shapes.append(Rect(x, y, 26, 26, None, BRASS, 0.25))
            if card := slots.get((row, column)):
                shapes.append(lettering(x + 13, y + 21.5, kit.words.name(card), 3.4, 24, INK))
            if card and not kit.printed[card].get("blank"):
                shapes.append(emblem(card, "scenarios", x + 13, y + 10, 16))
            else:
                shapes.append(lettering(x + 13, y + 13, _("Blank"), 3, 24, "#8f8f8f"))
    return Piece(188, 176, tuple(shapes))


def _pieces(kit: MoonlitKit) -> list[Piece]:
    scatters = len(SEATS) * (1 + kit.options.second_scatter)
    tokens = [
        counter(token_piece(token, 0, 0), kit.words.name(token), 0.38)
        for token in TOKENS
        for _copy in range(scatters * getattr(kit.options.tokens, token))
    ]
    arrow = Path("M0-12L10 0 4 0 4 11-4 11-4 0-10 0Z", None, INK, 1.5)
    return [
        *(_board_part(*part) for part in BOARD),
        _timelines(kit),
        *pawns(),
        *tokens,
        *[counter((arrow,), _("Heading"), 0.5)] * len(SEATS),
        *chips(_("HP"), RED, HEART, 40, 12),
    ]


def _chart(kit: MoonlitKit) -> Scene:
    """The characters' attack, speed and HP."""
    cards = kit.groups["characters"]
    across = max(5, -(-len(cards) // 2))
    shapes: list[Shape] = []
    for place, card in enumerate(cards):
        x, y = place % across * 130 + 65, place // across * 100
        shapes.append(emblem(card, "characters", x, y + 25, 46))
        shapes.append(fit(Text(x, y + 58, kit.words.name(card), 13, INK, bold=True), 126))
        for step, stat in enumerate(("attack", "speed", "hp"), -1):
            shapes.append(stat_chip(stat, str(kit.printed[card][stat]), x + 28 * step, y + 80, 0.9))
    return Scene(across * 130, 196, tuple(shapes), caption=_("Characters: attack, speed and HP"))


_CRIB = {
    "M1": N_(
        "Squares across: {board_size|=**10** for 2–3 players, **12** for 4–5, **14** for "
        "6–8|*=**#**}."
    ),
    "M2": N_(
        "Easy: pick freely. Medium: draw **{draft_size}**, keep one. Hard: one at random. This "
        "game: **{draft|three=medium|free=easy|random=hard}**."
    ),
    "M3": N_(
        "For each player, scatter stones ×**{tokens.stone}**, trees ×**{tokens.tree}**, chests "
        "×**{tokens.chest}** and encounters ×**{tokens.encounter}**. Choose squares, then scatter"
        " that ×**{second_scatter}**."
    ),
    "M5": N_(
        "Everyone secretly picks **{identity_picks}**. Shuffle, deal back, keep one. It works "
        "once revealed, which is allowed {hidden_rounds|0=from the start|*=after round **#**}."
    ),
    "M7": N_(
        "One move and one action, in either order. Attacking or chopping a tree is the action. "
        "Items, skills and trades are usually free."
    ),
    "M8": N_(
        "Roll a die. Move up to your speed, less one for each point of face-up weight above the "
        "die. No diagonals. Your last step is your heading."
    ),
    "M10": N_(
        "Trigger the token that you stand on. A chest gives an item, face down. An encounter may "
        "be declined unless it is compulsory."
    ),
    "M11": N_(
        "A used item stays face up, and works once a turn. A one-use item goes under the deck."
    ),
    "M13": N_(
        "Both roll. If the striker's die is at least the target's, the striker's attack is dealt "
        "as damage."
    ),
    "M14": N_(
        "{melee|exchange=The attacker makes a check, then the target|opposed=Both roll: the "
        "higher deals damage, and a tie hurts both}. Then the higher die plus speed decides "
        "whether to go on."
    ),
    "M16": N_(
        "Attack from directly behind the target's heading. Cards may multiply the first blow."
    ),
    "M17": N_(
        "Pick one of eight directions and roll: 1–2 veers left, 3–4 flies true, 5–6 veers right. "
        "Dodge on **{dodge_roll}** or more. Nobody strikes back."
    ),
    "M18": N_(
        "**Duel:** the higher die wins. **Vote:** each living player takes a side and rolls; the "
        "larger sum carries, and the proposer's side carries a tie."
    ),
    "M20": N_("Win when you alone are alive, or all the living have revealed your identity."),
    "M21": N_("When the last chest or encounter token is gone, everyone reveals."),
    "M22": N_("If a triggered scenario has a goal, meet that goal to win instead."),
}

EDITION = Edition(
    credit=N_(
        "The designer is unnamed, calls this an unfinished first draft, and asks that it not be "
        "misappropriated."
    ),
    crib=_CRIB,
    examples={"M8": "movement", "M14": "melee", "M16": "backstab", "M17": "aim"},
    cards=_cards,
    pieces=_pieces,
    chart=_chart,
    assembly=N_(
        "Join the board by the names of its squares, with a1 at the bottom left. Fold each pawn "
        "into a tent."
    ),
)
