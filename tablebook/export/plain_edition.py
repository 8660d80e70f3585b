"""The edition of a game that has none of its own: whatever its rules put on the table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil
from random import Random
from typing import Any

from tablebook_rules.engine.authoring.lineage import pitch_of
from tablebook_rules.engine.core.declared import pieces_on
from tablebook_rules.engine.core.maps import map_of
from tablebook_rules.engine.core.seats import REFEREE, SEATS
from tablebook_rules.engine.play.game import Game, table_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import new_game
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import wrap
from tablebook_widgets.drawing.palette import BRASS, INK, PARCHMENT, seat_colour, seat_ink
from tablebook_widgets.plain.contents import titled
from tablebook_widgets.plain.faces import large_face
from tablebook_widgets.plain.layout import laid_out
from tablebook_widgets.plain.map import map_scene
from tablebook_widgets.plain.map_parts import map_in

from .edition import Edition
from .sheets import Card, Piece, board_parts, lettering

# Pieces come and go, so they are counted in games of random moves: so many, and so long at most.
_GAMES, _STEPS = 5, 400
_TOKEN, _MOST_ACROSS = 21, 4

# By owner and kind.
Stock = Counter[tuple[str, str]]


def plain_edition(rules: Rules[Any], options: Mapping[str, Any], players: int) -> Edition:
    games = [
        new_game(rules, players, seed=seed, options=options, record=False) for seed in range(_GAMES)
    ]
    stock = Stock()
    for game in games:
        _play(game, stock, until_set_up=True)
    table, view = table_of(games[0]), games[0].view(REFEREE)
    has_map = map_of(table) is not None
    start = replace(map_scene(view), caption=_("As a game begins")) if has_map else None
    cards = _cards(view, table.kit.box.counts, view.words.title or rules.id)
    board, slips = _board(view) if has_map else [], _slips(view)
    for game in games if has_map or stock else ():
        _play(game, stock, until_set_up=False)
    return Edition(
        credit="",
        cover=[card.id for card in cards[:5]],
        premise=pitch_of(rules),
        outline={},
        goal={},
        crib=dict.fromkeys(view.words.rules, ""),
        tips=(),
        cards=lambda _kit, _players: cards,
        pieces=lambda _kit, _players: [*board, *_tokens(view, stock), *slips],
        figures=lambda _kit: {},
        chart=lambda _kit: start,
    )


def _play(game: Game, stock: Stock, until_set_up: bool) -> None:
    """Raise the stock to the most pieces of each sort that are on the table at once."""
    rng = Random(game.seed)
    for _step in range(_STEPS):
        table = table_of(game)
        stock |= Counter((piece.owner or "", piece.kind) for piece in pieces_on(table))
        if game.question is None or (until_set_up and table.is_set_up):
            return
        game.play(rng.choice(game.question.choices))


def _cards(view: View, counts: Mapping[str, int], title: str) -> list[Card]:
    frame = Rect(0, 0, 250, 350, None, "#6e2230", 5, 14), Rect(12, 12, 226, 326, None, BRASS, 2, 8)
    name = wrap(Text(125, 175, title, 30, "#6e2230", bold=True, serif=True), 200, 3)
    cards = []
    for face, copies in counts.items():
        drawn = large_face(view, face)
        scale = min(250 / drawn.width, 350 / drawn.height)
        x, y = (250 - drawn.width * scale) / 2, (350 - drawn.height * scale) / 2
        front = (Group(drawn.shapes, x, y, scale),)
        cards.append(Card(face, titled(view.words.name(face)), front, (*frame, *name), copies))
    return cards


def _board(view: View) -> list[Piece]:
    """It fills a sheet, or as many as it takes for a token to lie on a space."""
    scene, board = map_scene(view, pieces=False), map_in(view.to_dict())
    assert board is not None
    cells = laid_out(board, scene.width, False, False).cells.values()
    roomy = _TOKEN / min(min(cell.width, cell.height) for cell in cells)
    sheet = min(188 / min(scene.width, scene.height), 263 / max(scene.width, scene.height))
    return board_parts(scene, sheet * min(ceil(roomy / sheet - 0.1) or 1, _MOST_ACROSS))


def _tokens(view: View, stock: Stock) -> Iterator[Piece]:
    """Where seats share a kind, each gets as many as any of them needed."""
    middle = _TOKEN / 2
    for (owner, kind), count in sorted(stock.items()):
        is_seats, name = owner in SEATS, titled(view.words.name(kind))
        fill, ink = (seat_colour(owner), seat_ink(owner)) if is_seats else (PARCHMENT, INK)
        shapes: list[Shape] = [Circle(middle, middle, middle - 1.5, fill, INK, 0.3)]
        if owner:
            shapes.append(lettering(middle, middle - 2.5, view.words.name(owner), 6, 13, ink))
        shapes.append(lettering(middle, middle + 3.5 * bool(owner), name, 3.4, 15, ink))
        if is_seats:
            count = max(n for (seat, same), n in stock.items() if same == kind and seat in SEATS)
        yield from [Piece(name, _TOKEN, _TOKEN, tuple(shapes))] * count


def _slips(view: View) -> list[Piece]:
    """For each seat, and for the table, a line to pencil each of its numbers on."""
    holders = {**view.get("seats", {}), _("On the table"): view.get("numbers", {})}
    slips = []
    for holder, held in holders.items():
        numbers = {k: v for k, v in held.items() if type(v) in (int, float)}
        shapes: list[Shape] = [
            Rect(0, 0, 47, 8, PARCHMENT),
            lettering(23.5, 4, holder, 4.5, 42, INK),
        ]
        for row, (key, value) in enumerate(list(numbers.items())[:20]):
            name = titled(view.words.name(key))
            shapes += (
                lettering(23.5, 12 + 16 * row, name, 3.2, 42),
                lettering(8, 18 + 16 * row, str(value), 3.6, 9, INK),
                Path(f"M4 {21 + 16 * row}L43 {21 + 16 * row}", None, BRASS, 0.2),
            )
        if numbers:
            slips.append(Piece(_("Score slips"), 47, 9 + 16 * len(shapes[2::3]), tuple(shapes)))
    return slips
