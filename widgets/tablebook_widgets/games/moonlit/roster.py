"""A plaque for each player, in turn order."""

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Group, Rect, Text
from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import BRASS, FADED, HEART, INK, PARCHMENT, chip

from .pawns import CROWN, banner, conditions_of, letter, mark, portrait
from .sketch import BLOOD, DIM_MOON, DUSK, MIST, MOON, SMALL, MoonlitSketch, line

_HEIGHT, _GAP, _ROW = 31, 3, 19


def draw_roster(sketch: MoonlitSketch, x: float, y: float, width: float) -> float:
    """Returns the height that it took."""
    order, each = sketch.state["order"], (width - _GAP) / 2
    for place, seat in enumerate(order):
        row, column = divmod(place, 2)
        _plaque(sketch, seat, x + column * (each + _GAP), y + row * (_HEIGHT + _GAP), each)
    height = -(-len(order) // 2) * (_HEIGHT + _GAP)
    return height + _teams(sketch, x, y + height, width) if sketch.teams else height


def _teams(sketch: MoonlitSketch, x: float, y: float, width: float) -> float:
    """Each team's shield, name and seats, in two rows at most. Returns their height."""
    teams = sketch.teams
    across = len(teams) if len(teams) <= 2 else -(-len(teams) // 2)
    each = width / across
    for place, team in enumerate(teams):
        left, middle = x + place % across * each, y + 9 + place // across * _ROW
        seats = [seat for seat, player in sketch.seats.items() if player.get("team") == team]
        # Each plaque has its shield too, so the name comes before the letters.
        seats = seats if each - 14 * len(seats) > 70 else []
        room = each - 24 - 14 * len(seats)
        name = line(
            Text(left + 19, middle, sketch.words.name(team), SMALL, MOON, "start", True), room
        )
        sketch.add(banner(left + 9, middle - 1, place), name)
        left += 30 + text_width(name.text, name.size, True)
        sketch.add(*(letter(left + 14 * n, middle, seat) for n, seat in enumerate(seats)))
    return -(-len(teams) // across) * _ROW


def _plaque(sketch: MoonlitSketch, seat: str, x: float, y: float, width: float) -> None:
    player, name = sketch.seats[seat], sketch.words.name
    playing = sketch.state["turn"] if sketch.state["round"] else sketch.asked
    active = seat in sketch.winners if sketch.state["result"] else seat == playing
    fill, ink, dim = (PARCHMENT, INK, FADED) if active else (DUSK, MOON, DIM_MOON)
    edge = (BRASS, 2) if seat == sketch.shown else (MIST, 1)
    title = name(player["character"]) if player["character"] else "…"
    identity = name(player["identity"]) if player["identity"] else "?"
    if player["identity"] and not player["revealed"]:
        identity = _("({identity})").format(identity=identity)
    if seat == sketch.viewer and not player["identity"]:
        identity = _("You")
    sketch.add(
        Rect(x, y, width, _HEIGHT, fill, *edge, 7),
        Group(
            portrait(seat, player["character"], 13, sketch.picture(player["character"])),
            x + 19,
            y + 15.5,
        ),
        line(
            Text(x + 36, y + 9, title, SMALL, ink if player["alive"] else dim, "start"), width - 38
        ),
        line(Text(x + 36, y + 22.5, identity, SMALL, dim, "start", player["revealed"]), width - 60),
    )
    if not player["alive"]:
        sketch.add(Rect(x + 5.5, y + 2, 27, 27, "#0d1330b0", radius=13.5))
        sketch.add(Text(x + width - 12, y + 22, "†", 14, dim, bold=True))
    elif player["character"]:
        sketch.add(chip(x + width - 12, y + 22, "", BLOOD, HEART, 0.7))
        sketch.add(Text(x + width - 12, y + 21.5, str(player["hp"]), SMALL, "#fff", bold=True))
    sketch.add(letter(x + 8, y + 23, seat))
    for place, condition in enumerate(conditions_of(player)[:2]):
        sketch.add(mark(x + 7 + 12 * place, y + 7, condition))
    if team := player.get("team"):
        sketch.add(Group((banner(0, 0, sketch.teams.index(team)),), x + 27, y + 23.5, 0.8))
    if seat in sketch.winners:
        sketch.add(Group(CROWN, x + 19, y + 3))
    sketch.browse(x, y, width, _HEIGHT, sketch.afresh(seat=seat))
