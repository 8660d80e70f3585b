"""The battlefield: the vote, both armies, and the duel or hunt between them."""

import re
from collections.abc import Sequence

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.dragon.rules.view_parts import (
    ATTACKER,
    DEFENDER,
    BattlePart,
    CoursePart,
    DuelPart,
    Side,
)
from tablebook_widgets.drawing import Group, Path, Rect, Spot, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import (
    BLUE,
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    FADED,
    INK,
    PAPER,
    SHIELD,
    chip,
    seat_colour,
    seat_ink,
    token,
)

from .cards import Held, card_row, crossed_out, in_order, named_card
from .icons import icon
from .sketch import Drawing

WIDTH, HEIGHT = 324, 358
_INNER = WIDTH - 28
_SCALE = 0.68
_ROLES: tuple[Side, Side] = (ATTACKER, DEFENDER)
_STAGES = {
    "vote": N_("Vote"),
    "deploy": N_("Deploy"),
    "duels": N_("Duels"),
    "gift": N_("Gift"),
    "hunt": N_("Hunt"),
}


def draw_battle(drawing: Drawing, battle: BattlePart, x: float, y: float) -> None:
    stage = _(_STAGES[battle["stage"]]) if battle["stage"] in _STAGES else ""
    drawing.add(
        fit(Text(x + 14, y + 21, heading(battle), 18, INK, "start", True, True), 210),
        Rect(x + WIDTH - 82, y + 11, 68, 20, "#6e2230", radius=10),
        fit(Text(x + WIDTH - 48, y + 21, stage, 12, PAPER, bold=True), 60),
    )
    if battle["votes"] is None:
        _ballot(drawing, battle, x + WIDTH / 2, y)
        return
    draw_tally(drawing, battle, x + 14, y + 38)
    _army(drawing, battle, "attacker", x + 14, y + 88, y + 106)
    _army(drawing, battle, "defender", x + 14, y + 343, y + 274)
    drawing.add(Rect(x + 10, y + 168, WIDTH - 20, 98, "#e2cfa3", radius=7))
    middle = (x + WIDTH / 2, y + 217)
    if battle["hunts"]:
        _hunts(drawing, battle, *middle)
    elif battle["stage"] == "deploy":
        words = _("Both sides pick their troops in secret.")
        _notice(drawing, house_rule(drawing, "deploy") or words, *middle)
    elif battle["stage"] == "duels" or battle["duels"]:
        _duel(drawing, battle, *middle)
    else:
        _notice(drawing, outcome(battle), *middle)


def heading(battle: CoursePart) -> str:
    return _("{attacker} attacks {defender}").format_map(battle)


def outcome(battle: CoursePart) -> str:
    if not battle["victor"]:
        return _("The battle is a draw.")
    return _("{seat} wins the battle.").format(seat=battle[battle["victor"]])


def house_rule(drawing: Drawing, *steps: str) -> str:
    """What a variant says in place of these steps, as plain text."""
    texts = (each.text or each.credit for each in drawing.words.rewrites_of(*steps))
    return sentences(*(" ".join(re.sub("[*`]", "", text).split()) for text in texts))


def _swords(x: float, y: float, scale: float) -> Group:
    return Group(icon("spearman", BRASS, PAPER), x, y, scale)


def _notice(drawing: Drawing, words: str, x: float, y: float) -> None:
    drawing.add(_swords(x, y - 19, 0.9), *wrap(Text(x, y + 22, words, 15, INK, serif=True), 280))


def _ballot(drawing: Drawing, battle: BattlePart, x: float, y: float) -> None:
    for role, label, offset in zip(_ROLES, (_("Attacker"), _("Defender")), (-86, 86), strict=True):
        drawing.add(
            token(x + offset, y + 98, battle[role], 32),
            fit(Text(x + offset, y + 148, label, 14, INK, bold=True, serif=True), 96),
        )
        if (choice := f"vote {role}") in drawing.choices:
            drawing.light(x + offset - 52, y + 54, 104, 110)
            # Not `offer`: the vote keeps its buttons too.
            drawing.spots.append(Spot(x + offset - 52, y + 54, 104, 110, choice))
    hint = _("Everyone votes in secret. A vote weighs the voter's prestige.")
    hint = house_rule(drawing, "ballots", "vote_weight") or hint
    drawing.add(_swords(x, y + 102, 1.2), *wrap(Text(x, y + 196, hint, 13, FADED), 270, 3))
    weights, in_the_open = drawing.state.get("weights"), drawing.state.get("open_votes", {})
    step = min(48, _INNER / len(drawing.seats))
    for place, (seat, player) in enumerate(drawing.seats.items()):
        middle = x + (place - (len(drawing.seats) - 1) / 2) * step
        cast = [in_the_open[seat]] if seat in in_the_open else drawing.sealed(seat, "vote")
        weight = weights[seat] if weights else player["prestige"]
        slip = (
            token(middle, y + 246, seat, 12),
            chip(
                middle,
                y + 276,
                "?" if weight is None else str(weight),
                BLUE,
                "" if weights else SHIELD,
            ),
            Rect(middle - 14, y + 297, 28, 34, PAPER, FADED, 1, 3),
            token(middle, y + 314, battle[ATTACKER if cast == [ATTACKER] else DEFENDER])
            if cast
            else Text(middle, y + 314, "–" if weight == 0 else "?", 16, FADED, bold=True),
        )
        drawing.add(Group(slip, opacity=0.45 if weight == 0 else 1))


def draw_tally(drawing: Drawing, battle: CoursePart, x: float, y: float) -> None:
    """A bar split by the weight of the votes, over the voters of each side. It is 42 high."""
    backers = {
        role: {
            seat: v["weight"] for seat, v in (battle["votes"] or {}).items() if v["side"] == role
        }
        for role in _ROLES
    }
    totals = {role: sum(backers[role].values()) for role in _ROLES}
    share = totals["attacker"] / sum(totals.values()) if any(totals.values()) else 0.5
    split = min(max(_INNER * share, 66), _INNER - 66)
    step = min(36, _INNER / max(1, len(battle["votes"] or ())) - 1)
    for role in _ROLES:
        edge, way, wide = (x, 1, split) if role == ATTACKER else (x + _INNER, -1, _INNER - split)
        seat, total = battle[role], totals[role]
        left = edge if way == 1 else edge - wide + 1.5
        words = _("{seat}: 1 vote") if total == 1 else _("{seat}: {count} votes")
        label = words.format(seat=seat, count=total)
        drawing.add(
            Rect(left, y, wide - 1.5, 19, seat_colour(seat), INK, 1, 4),
            fit(Text(left + wide / 2, y + 9.5, label, 12, seat_ink(seat), bold=True), wide - 5),
        )
        for place, (voter, weight) in enumerate(backers[role].items()):
            start = edge + way * place * step - (0 if way == 1 else 32)
            drawing.add(
                token(start + 9, y + 31, voter, 8.5),
                Text(start + 20, y + 31, str(weight), 12, BLUE, "start", bold=True),
            )


def _army(
    drawing: Drawing, battle: BattlePart, role: Side, x: float, label_y: float, y: float
) -> None:
    seat, side = battle[role], battle["sides"][role]
    mine = drawing.verb in ("lead", "answer", "hunt") and drawing.asked == seat

    def held(faces: Sequence[str | None], mark: str) -> list[Held]:
        cards = []
        for face in faces:
            choice = f"{drawing.verb} {face}" if mine and face else None
            # A click on a troop that sits out must not play its fresh twin.
            twin = mark in ("wounded", "hunter") and choice in drawing.choices
            cards.append(Held(face, None if twin else choice, mark if face else ""))
        return cards

    if battle["stage"] == "deploy":
        chosen = side["chosen"] or drawing.sealed(seat, "deploy")
        # A variant may lay troops down one by one.
        chosen = [*side["fresh"], *side["hidden"], *chosen]
        laid = len(side["fresh"])
        cards = held(chosen[:laid], "") + held(chosen[laid:], "secret")
        counts = _("may deploy {limit}").format(limit=side["limit"])
        if chosen:
            counts = _("{count} of {limit} picked").format(count=len(chosen), limit=side["limit"])
        for slot in range(len(cards), min(side["limit"] or 0, 6)):
            left = x + slot * (CARD_WIDTH + 7) * _SCALE
            drawing.add(Rect(left, y, CARD_WIDTH * _SCALE, CARD_HEIGHT * _SCALE, None, BRASS, 1, 4))
    else:
        fresh = held(in_order(side["fresh"]), "") + held(in_order(side["hidden"]), "secret")
        cards = fresh + held(side["hunters"], "hunter") + held(in_order(side["wounded"]), "wounded")
        counts = _("{fresh} fresh, {wounded} wounded").format(
            fresh=len(fresh), wounded=len(side["wounded"])
        )
        if side["hunters"]:
            counts = _("{fresh} fresh, {hunters} hunting").format(
                fresh=len(fresh), hunters=len(side["hunters"])
            )
        if not cards and not side["duelling"]:
            drawing.add(Text(x + _INNER / 2, y + 29, _("No troops"), 14, FADED, serif=True))
    name = _("Attacker") if role == "attacker" else _("Defender")
    drawing.add(
        token(x + 8, label_y, seat, 8.5),
        fit(Text(x + 21, label_y, name, 13, INK, "start", True, True), 100),
        fit(Text(x + _INNER, label_y, counts, 12, FADED, "end"), 170),
    )
    card_row(drawing, role, cards, x, y, _INNER, _SCALE)


def _duel(drawing: Drawing, battle: BattlePart, x: float, y: float) -> None:
    faces = [battle["sides"][role]["duelling"] for role in _ROLES]
    last = battle["duels"][-1] if battle["duels"] else None
    running = faces[0] and not faces[1]
    if not running and last:
        faces = [last["lead"], last["answer"]]
    top = y - CARD_HEIGHT / 2
    for role, face, left in zip(_ROLES, faces, (x - 142, x + 80), strict=True):
        if not face:
            drawing.add(
                Rect(left, top, CARD_WIDTH, CARD_HEIGHT, "#00000010", FADED, 1, 6),
                Text(left + 31, y, "?", 26, FADED, bold=True, serif=True),
            )
        else:
            drawing.add(named_card(drawing, left, top, face))
            drawing.let_read(left, top, CARD_WIDTH, CARD_HEIGHT, face)
        is_spared = last and drawing.is_spared(battle, len(battle["duels"]) - 1, role)
        if last and not running and last["winner"] != role and not is_spared:
            drawing.add(crossed_out(left, top, 1))
        drawing.add(token(left + 58, top + 6, battle[role], 9))
    if running or not last:
        words = _("{seat} to answer") if running else _("{seat} to lead")
        words = words.format(seat=battle["defender" if running else "attacker"])
        label = _("Duel {number}").format(number=len(battle["duels"]) + 1)
    else:
        label = outcome(battle) if battle["victor"] else _("Last duel")
        words = _duel_in_words(drawing, last)
    drawing.add(
        fit(Text(x, y - 32, label, 12, FADED), 136),
        Path(f"M{x - 30:g} {y - 21:g}L{x + 30:g} {y - 21:g}", None, BRASS),
        *wrap(Text(x, y + 8, words, 15, INK, bold=True, serif=True), 140, 3),
    )


def _duel_in_words(drawing: Drawing, duel: DuelPart) -> str:
    if not duel["winner"]:
        return _("Neither wins")
    winner, loser = duel["lead"], duel["answer"]
    if duel["winner"] == "defender":
        winner, loser = loser, winner
    name = drawing.words.name
    return _("{winner} beats {loser}").format(winner=name(winner), loser=name(loser))


def _hunts(drawing: Drawing, battle: BattlePart, x: float, y: float) -> None:
    hunts = battle["hunts"][-3:]
    for place, hunt in enumerate(hunts):
        middle = x + (place - (len(hunts) - 1) / 2) * 98
        drawing.let_read(middle - 43, y - 40, 42, 58, hunt["troop"])
        drawing.let_read(middle + 1, y - 40, 42, 58, hunt["prey"])
        drawing.add(
            named_card(drawing, middle - 43, y - 40, hunt["troop"], _SCALE),
            named_card(drawing, middle + 1, y - 40, hunt["prey"], _SCALE),
            Text(
                middle, y + 33, _("Caught") if hunt["caught"] else _("Missed"), 12, INK, bold=True
            ),
        )
