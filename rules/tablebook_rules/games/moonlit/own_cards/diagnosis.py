"""The mistakes in a designer's card that show only in play, and how to put each right."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from inspect import Signature, signature
from typing import Any

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _

from ..cards import toolkit
from ..cards.hooks import Definition
from ..rules.grid import DIRECTIONS
from ..rules.health import Blow
from ..rules.options import TOKENS
from ..rules.state import PLAYER_PARTS, STATS, Card, Player, Table

Test = Callable[[Any], bool]


class Mistake(TablebookError):
    """What went wrong, before the card and hook are put to it."""


def shown(value: object) -> str:
    """A value, briefly, and as a designer would know it."""
    match value:
        case Player():
            return _("player {seat}").format(seat=value.seat)
        case Table():
            return "table"
        case Definition():
            return "self"
        case list():
            text = f"[{', '.join(map(shown, value[:8]))}]"
        case dict():
            text = "{" + ", ".join(f"{key!r}: …" for key in list(value)[:8]) + "}"
        case _:
            text = str(getattr(value, "__name__", "")) or repr(value)
    return text if len(text) <= 50 else f"{text[:49]}…"


def _is(kind: Any) -> Test:
    return lambda value: isinstance(value, kind)


def _are_players(value: Any) -> bool:
    # Looking into an iterator would use it up.
    if isinstance(value, Iterator):
        return True
    return isinstance(value, Collection) and all(map(_is(Player), value))


_PLAYER = N_("a player, such as me or table.players['B']")
WHOLE = N_("a whole number")
# What a verb's argument must be, by its annotation.
_ARGUMENTS: dict[object, tuple[str, Test]] = {
    Player: (_PLAYER, _is(Player)),
    Player | None: (_PLAYER, _is(Player | None)),
    list[Player]: (N_("a list of players, such as table.beside(me)"), _are_players),
    Card: (N_("a card, such as one of me.items"), _is(Card)),
    Blow: ("Blow(amount, source, rule)", _is(Blow)),
    int: (WHOLE, _is(int)),
    int | None: (WHOLE, _is(int | None)),
    str: (N_("text"), _is(str)),
}


@cache
def _signature(verb: Callable[..., Any]) -> Signature:
    return signature(verb)


def check_call(verb: Callable[..., Any], facts: tuple[Any, ...], more: dict[str, Any]) -> None:
    """Before a verb runs, so that the error speaks of the designer's line and not of ours."""
    wanted = _signature(verb)
    try:
        given = wanted.bind(*facts, **more).arguments
    except TypeError:
        raise _miscalled(verb) from None
    table = given.get("table", given.get("self"))
    if "table" in given and not isinstance(table, Table):
        raise _miscalled(verb)
    for name, value in given.items():
        what, fits = _ARGUMENTS.get(wanted.parameters[name].annotation, ("", None))
        if fits and not fits(value):
            what = N_("a Neutral's id, such as Wolf.id") if name == "neutral" else what
            what = N_("a card's id, such as self.id") if name in ("rule", "cause") else what
            text = _("in `{call}`, {name} must be {wanted}, not {found}.")
            raise Mistake(
                text.format(call=_usage(verb), name=name, wanted=_(what), found=shown(value))
            )
        _check_meaning(table, name, value)


def _miscalled(verb: Callable[..., Any]) -> Mistake:
    text = _("{verb}(…) has the wrong arguments. Write `{call}`.")
    return Mistake(text.format(verb=verb.__name__, call=_usage(verb)))


def _usage(verb: Callable[..., Any]) -> str:
    parameters = _signature(verb).parameters.values()
    names = [p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if names[0] == "self":
        return f"table.{verb.__name__}({', '.join(names[1:])})"
    return f"{verb.__name__}({', '.join(names)})"


def _check_meaning(table: Any, argument: str, value: Any) -> None:
    match argument:
        case "square":
            _check_square(table, value)
        case "squares" if isinstance(value, str):
            raise Mistake(_("squares must be a list, such as ['c4', 'c5']."))
        case "squares" if isinstance(value, Collection):
            for square in value:
                _check_square(table, square)
        case "stat":
            check_among(N_("stat"), value, STATS)
        case "direction":
            check_among(N_("direction"), value, DIRECTIONS)
        case "scenario":
            check_among(N_("scenario"), value, table.kit.groups["scenarios"])
        case "condition":
            _check_condition(table, value)
        case "neutral":
            _check_neutral(table, value)
        case "near" if value is not None:
            _check_square(table, value)
        case "piece" if not value.is_neutral:
            raise Mistake(_("step_towards moves only a neutral piece. For a player, use teleport."))
        case "goal":
            for each in value if isinstance(value, list | tuple) else [value]:
                if not isinstance(each, Player):
                    _check_square(table, each)
        case "teams":
            _check_teams(value)
        case "dice" if value < 1:
            raise Mistake(_("a check needs at least one die."))
        case "names" if not value:
            raise Mistake(_("table.pick(…) has nothing to pick from."))


def check_among(what: str, name: object, known: Collection[str]) -> None:
    if name not in known:
        raise Mistake(unknown(what, name, known))


def _check_square(table: Table, square: object) -> None:
    if not isinstance(square, str) or square not in table.grid.places:
        raise Mistake(table.grid.no_square(square))


def _check_condition(table: Table, condition: str) -> None:
    if condition not in table.kit.cards:
        known = [card.id for card in table.kit.cards.values() if card.group == "conditions"]
        text = _("{missing} A new one must be listed in its card's `brings`.")
        raise Mistake(text.format(missing=unknown(N_("condition"), condition, known)))


def _check_neutral(table: Table, neutral: str) -> None:
    if neutral not in (known := table.kit.groups.get("neutrals", [])):
        text = _("{missing} A new one must be listed in its card's `brings`.")
        raise Mistake(text.format(missing=unknown(N_("neutral piece"), neutral, known)))


def _check_teams(teams: object) -> None:
    is_named = isinstance(teams, list | tuple | dict) and all(t and type(t) is str for t in teams)
    members = teams.values() if isinstance(teams, dict) else ()
    if not is_named or not all(map(_are_players, members)):
        text = _("teams must be names, such as {names}, or players by name, such as {members}.")
        raise Mistake(text.format(names="['Sun', 'Moon']", members="{'Sun': [me]}"))
    players = [p for team in members if isinstance(team, Collection) for p in team]
    for player in players:
        if player.is_neutral:
            raise Mistake(_("a neutral piece cannot be in a team."))
        if players.count(player) > 1:
            raise Mistake(_("{seat} is in two teams.").format(seat=player.seat))


def _check_plain(value: object, where: str) -> None:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        text = _(
            "what is in {where} cannot be saved. Use numbers, text and lists, such as me.seat."
        )
        raise Mistake(text.format(where=where)) from None


def _check_phrase(phrase: str, facts: Collection[str], call: str) -> None:
    for name in re.findall(r"\{(\w+)(?::[\w-]+)?\}", phrase):
        if name not in facts:
            text = _("its words {phrase!r} need {name}. Add `{name}=…` to {call}.")
            raise Mistake(text.format(phrase=phrase, name=name, call=call))


def check_event(card: Definition, kind: str, data: Mapping[str, Any]) -> None:
    call = f"table.announce(…, {kind!r})"
    _check_plain(data, call)
    _check_phrase(card.says.get(kind, ""), data, call)


def check_question(table: Table, card: Definition, asked: object) -> None:
    if not isinstance(asked, Ask):
        text = _("it yields {found}, which is not a question from table.ask(…).")
        raise Mistake(text.format(found=shown(asked)))
    if not asked.choices:
        text = _("its question {kind!r} has no choices. Check for that first, as in `can_use`.")
        raise Mistake(text.format(kind=asked.kind))
    if not all(map(_is(str), (*asked.choices, asked.kind, asked.rule))):
        raise Mistake(_("a question's kind, rule and choices must all be text."))
    if asked.seat in table.pieces:
        raise Mistake(_("a neutral piece cannot be asked. Check `is_neutral` first."))
    check_among(N_("seat"), asked.seat, (*table.seats, REFEREE))
    call = f"table.ask(…, {asked.kind!r})"
    _check_plain(dict(asked.about), call)
    _check_phrase(card.asks.get(asked.kind, ""), ("actor", *asked.about), call)


def shared_squares(table: Table) -> set[str]:
    squares = [player.square for player in table.pawns() if player.square]
    return {square for square in squares if squares.count(square) > 1}


def check_table(table: Table, shared_before: set[str]) -> None:
    """What a hook leaves behind must be something that the rules and the board can go on with."""
    _check_plain(table.notes, "table.notes")
    warned = table.notes.get("next", [])
    if not isinstance(warned, list | tuple) or not all(map(_is(str), warned)):
        raise Mistake(_("table.notes['next'] is for squares about to flood. Use another name."))
    for square in *warned, *table.tokens:
        _check_square(table, square)
    for token in table.tokens.values():
        check_among(N_("token"), token, TOKENS)
    for player in *table.players.values(), *table.neutrals():
        _check_player(table, player)
        if player.is_neutral and player.items:
            raise Mistake(_("a neutral piece cannot hold items. Check `is_neutral` first."))
    for square in sorted(shared_squares(table) - shared_before):
        text = _("it leaves two pawns on {square}. table.blocked(me) gives the squares to avoid.")
        raise Mistake(text.format(square=square))


_OF_A_PLAYER = "seat, square, hp, max_hp, alive, character, identity, items, conditions"


def _check_player(table: Table, player: Player) -> None:
    if type(player.hp) is not int or player.hp < 0:
        text = _("it leaves {seat} with {hp} HP. Use lose_hp or heal, with a whole number.")
        raise Mistake(text.format(seat=player.seat, hp=shown(player.hp)))
    new_numbers = getattr(table.steps.rules, "numbers", ())
    for name in sorted(vars(player).keys() - PLAYER_PARTS - {*new_numbers}):
        text = _("a player cannot keep {name}. Use table.notes or a condition.")
        raise Mistake(_about_stat(name) or text.format(name=name))
    if player.square:
        _check_square(table, player.square)
    if not all(map(_is(Card), player.items)):
        raise Mistake(_("a player's items must be cards from the deck. Use draw_item."))
    for condition in player.conditions:
        _check_condition(table, condition)
    _check_plain(player.conditions, "set_condition(…)")


def _about_stat(name: str) -> str:
    text = _("a player's {name} is read with table.stat(me, {name!r}), and changed by change_stat.")
    return text.format(name=name) if name in ("attack", "speed") else ""


def explained(error: Exception, card: Definition) -> str:
    """One of Python's own errors, in words that say what to do, where that is clear."""
    match error:
        case NameError(name=str(name)) if hasattr(card, name):
            return _("{name} belongs to the card. Write `self.{name}`.").format(name=name)
        case NameError(name=str(name)) if name in vars(toolkit):
            text = _("{name} is not imported. Run `from tablebook.moonlit import {name}` first.")
            return text.format(name=name)
        case NameError(name=str(name)):
            text = _("{name} is not defined. Check its spelling, or run the cell that defines it.")
            return text.format(name=name)
        case AttributeError(obj=Definition(), name=str(name)):
            text = _("the card has no {name}. Check its spelling, or set it in the class.")
            return text.format(name=name)
        case AttributeError(obj=Player(), name=str(name)) if _about_stat(name):
            return _about_stat(name)
        case AttributeError(obj=Player(), name=str(name)):
            text = _("a player has no {name}, but has: {parts}.")
            return text.format(name=name, parts=_OF_A_PLAYER)
        case AttributeError(obj=Table() | Card() as thing, name=str(name)):
            return unknown(N_("attribute"), name, [part for part in dir(thing) if part[0] != "_"])
    return _("Python stops with {kind}: {error}").format(kind=type(error).__name__, error=error)
