"""All that is cut out and is not a card."""

from tablebook.export.sheets import Piece, chips, counter, lettering, pawns
from tablebook_rules.engine.authoring.numbers import starting
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.catalogue import MoonlitKit
from tablebook_rules.games.moonlit.rules.options import TOKENS, board_size
from tablebook_rules.games.moonlit.text.rulebook import forms_teams
from tablebook_widgets.drawing import Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.palette import BRASS, FADED, HEART, INK, RED, die, pawn, token
from tablebook_widgets.games.moonlit.art import emblem
from tablebook_widgets.games.moonlit.art.captions import BONUS_NAMES
from tablebook_widgets.games.moonlit.pawns import banner, letter, mark, portrait
from tablebook_widgets.games.moonlit.tallies import label_of
from tablebook_widgets.games.moonlit.terrain import GRAVE, flood_piece, token_piece

from .board import board_piece, parts

# How many of each neutral piece are printed.
_NEUTRALS = 6
ARROW = Path("M0-12L10 0 4 0 4 11-4 11-4 0-10 0Z", "#fff", INK, 1.5)


def pieces(kit: MoonlitKit, players: int) -> list[Piece]:
    scatters = players * (1 + kit.options.second_scatter)
    tokens = [
        counter(token_piece(kind, 0, 0), kit.words.name(kind), 0.38)
        for kind in TOKENS
        for _copy in range(scatters * getattr(kit.options.tokens, kind))
    ]
    most_hp = max(kit.printed[card]["hp"] for card in kit.groups["characters"])
    neutral_hp = sum(kit.printed[card]["hp"] for card in kit.groups.get("neutrals", ()))
    return [
        *map(board_piece, parts(kit.options, players)),
        _timelines(kit),
        *pawns(players),
        *map(_slip, SEATS[:players]),
        *_tallies(kit, players),
        *tokens,
        *_markers(kit, players),
        *_for_own_scenarios(kit, players),
        *chips(_("HP"), RED, HEART, 5 * players, players * (most_hp // 5 + 1) + neutral_hp // 5),
    ]


def corpse(seat: str) -> tuple[Shape, ...]:
    return *GRAVE, token(0, 5, seat, 7)


def pile(number: int) -> tuple[Shape, ...]:
    """It stands for cards on the ground, which are too big for a square."""
    return Rect(-10, -14, 20, 28, "#fff", INK, 1.5, 3), Text(0, 0, str(number), 15, INK, bold=True)


def _markers(kit: MoonlitKit, players: int) -> list[Piece]:
    markers = [counter((ARROW,), _("Heading"), 0.5)] * players
    markers += [counter(corpse(seat), _("Corpse"), 0.38) for seat in SEATS[:players]]
    for number in range(1, players + 5):
        markers += [counter(pile(number), _("On the ground"), 0.4)] * 2
    conditions = [name for name, card in kit.cards.items() if card.group == "conditions"]
    for name in (*conditions, "thrall"):
        markers += [counter((mark(0, 0, name),), kit.words.name(name), 0.9)] * players
    floods = [card.stuff for card in kit.timelines.values() if hasattr(card, "stuff")]
    for stuff in dict.fromkeys(floods):
        marker = counter(flood_piece(stuff), kit.words.name(stuff), 0.27)
        markers += [marker] * board_size(kit.options, players)
    return markers


def _for_own_scenarios(kit: MoonlitKit, players: int) -> list[Piece]:
    """Counters for each neutral piece, and shields for two teams or for pairs."""
    found = []
    for card in kit.groups.get("neutrals", ()):
        for name in card, *(f"{card}-{number}" for number in range(2, _NEUTRALS + 1)):
            face = *portrait(name, card, 15, kit.words.picture(card)), letter(-11, 10, name)
            found.append(counter(face, kit.words.name(card), 0.38))
    if any(forms_teams(type(card)) for card in kit.cards.values()):
        for team in range(max(2, players // 2)):
            count = -(-players // (team + 1)) if team != 1 else players - 1
            found += [counter((banner(0, 0, team),), _("Team"), 0.75)] * count
    return found


def _slip(seat: str) -> Piece:
    """Whose pawn is whose, and the numbers that identities and encounters change."""
    shapes: list[Shape] = [pawn(8, 9, seat, 0.42)]
    for place, label in enumerate(BONUS_NAMES.values()):
        x = 23 + 15.5 * place
        shapes.append(Rect(x - 6.5, 3, 13, 10, None, FADED, 0.2, 1.5))
        shapes.append(lettering(x, 15.5, _(label), 2.6, 15))
    shapes.append(lettering(31.5, 38, _("HP chips and markers"), 2.6, 58))
    return Piece(_("Players' slips"), 63, 42, tuple(shapes))


def _tallies(kit: MoonlitKit, players: int) -> list[Piece]:
    """A slip for each of a variant's new numbers, with a box to pencil in for each owner."""
    slips, classes = [], list(type(kit.steps.rules).__mro__)
    for which, seats in ("table_numbers", [""]), ("player_numbers", list(SEATS[:players])):
        for name, start in starting(classes, which).items():
            width = max(63, 21 * len(seats))
            title = _("{name}, starting at {number}")
            title = title.format(name=label_of(kit.words, name), number=start)
            shapes: list[Shape] = [lettering(width / 2, 5, title, 4, width - 4, INK)]
            for place, seat in enumerate(seats):
                x = width * (place + 0.5) / len(seats)
                shapes.append(Rect(x - 9, 17, 18, 22, None, FADED, 0.2, 1.5))
                shapes += [Group((token(0, 0, seat),), x, 12.5, 0.3)] if seat else []
            slips.append(Piece(_("Players' slips"), width, 42, tuple(shapes)))
    return slips


def _timelines(kit: MoonlitKit) -> Piece:
    """The first die picks the row, and the second the column."""
    shapes: list[Shape] = []
    for row in range(1, 7):
        y = 26 * row - 10
        shapes += die(26 * row + 15, 9, row, 9), die(14, y + 10, row, 9)
        shapes.append(lettering(14, y + 20, kit.words.name(f"category-{row}"), 4, 25, INK))
        for column in range(1, 7):
            x = 26 * column + 2
            shapes.append(Rect(x, y, 26, 26, None, BRASS, 0.25))
            if card := kit.timelines.get((row, column)):
                shapes.append(lettering(x + 13, y + 21.5, kit.words.name(card.id), 3.4, 24, INK))
            if card and not card.blank:
                shapes.append(
                    emblem(card.id, "scenarios", x + 13, y + 10, 16, kit.words.picture(card.id))
                )
            else:
                shapes.append(lettering(x + 13, y + 13, _("Blank"), 3, 24, "#8f8f8f"))
    return Piece(_("Table of timelines"), 188, 176, tuple(shapes))
