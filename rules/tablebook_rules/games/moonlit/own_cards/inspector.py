"""The mistakes in a card or a variant that show only in play, and that are Moonlit's own."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from tablebook_rules.engine.authoring.inspector import Inspector, Mistake, NamedMistake, check_plain
from tablebook_rules.engine.authoring.own_cards import blamed
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.text.errors import unknown
from tablebook_rules.engine.text.language import N_, _

from ..cards import toolkit
from ..cards.hooks import Definition
from ..rules.grid import DIRECTIONS
from ..rules.health import Blow
from ..rules.options import TOKENS
from ..rules.state import PLAYER_PARTS, STATS, Card, Player, Table

Test = Callable[[Any], bool]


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


_OF_A_PLAYER = "seat, square, hp, max_hp, alive, character, identity, items, conditions"


class MoonlitInspector(Inspector):
    """For a variant."""

    module, verbs = "tablebook.moonlit", tuple(vars(toolkit))
    hand = "items"
    table_verbs = (*Inspector.table_verbs, "report", "tell", "stat")
    asking = "table.ask"

    def check_call(
        self, verb: Callable[..., Any], facts: tuple[Any, ...], more: dict[str, Any]
    ) -> None:
        super().check_call(verb, facts, more)
        match verb.__qualname__, facts:
            case "Table.stat", [_table, _player, name]:
                _check_among(N_("stat"), name, STATS)
            case "Table.report", [_table, _rule, kind]:
                self.check_event(kind, more)
            case "Table.tell", [_table, card, _rule, kind]:
                self.check_event(kind, {"card": card.face, **more})

    def misfit(self, name: str, kind: Any, value: object) -> str:
        what, fits = _ARGUMENTS.get(kind, ("", None))
        if not fits or fits(value):
            return ""
        if name in ("rule", "cause"):
            return super().misfit("rule", str, value)
        return N_("a Neutral's id, such as Wolf.id") if name == "neutral" else what

    def check_meaning(self, table: Any, argument: str, value: Any) -> None:
        super().check_meaning(table, argument, value)
        _check_meaning(table, argument, value)

    def check_question(self, table: Table, asked: object) -> None:
        if isinstance(asked, Ask) and asked.seat in list(table.pieces):
            raise Mistake(_("a neutral piece cannot be asked. Check `is_neutral` first."))
        super().check_question(table, asked)

    def before(self, table: Table) -> object:
        return super().before(table), _shared_squares(table)

    def after(self, table: Table, before: Any) -> None:
        _check_table(table, before[1])
        super().after(table, before[0])

    def explained(self, error: Exception) -> str:
        match error:
            case AttributeError(obj=Player(), name=str(name)):
                text = _("a player has no {name}, but has: {parts}.")
                return _about_stat(name) or text.format(name=name, parts=_OF_A_PLAYER)
            case AttributeError(obj=Card() as card, name=str(name)):
                return unknown(N_("attribute"), name, [n for n in dir(card) if n[0] != "_"])
        return super().explained(error)


class CardInspector(MoonlitInspector):
    """For a designer's own card. It may make and destroy cards, but adds nothing to a player."""

    owner: type[Definition]

    def named(self, method: str, line: int | None, cause: str) -> NamedMistake:
        return blamed(self.owner.id, method, line, cause)

    def misfit(self, name: str, kind: Any, value: object) -> str:
        what = super().misfit(name, kind, value)
        return N_("a card's id, such as self.id") if what and name in ("rule", "cause") else what

    def before(self, table: Table) -> object:
        return _shared_squares(table), {n for p in table.players.values() for n in vars(p)}

    def after(self, table: Table, before: Any) -> None:
        _check_table(table, before[0])
        for player in *table.players.values(), *table.neutrals():
            for name in sorted(vars(player).keys() - PLAYER_PARTS - before[1]):
                text = _("a player cannot keep {name}. Use table.notes or a condition.")
                raise Mistake(text.format(name=name))

    def explained(self, error: Exception) -> str:
        match error:
            case NameError(name=str(name)) if hasattr(self.owner, name):
                return _("{name} belongs to the card. Write `self.{name}`.").format(name=name)
            case AttributeError(obj=Definition(), name=str(name)):
                text = _("the card has no {name}. Check its spelling, or set it in the class.")
                return text.format(name=name)
        return super().explained(error)


def shown(value: object) -> str:
    return Inspector(Definition).shown(value)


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
            _check_among(N_("stat"), value, STATS)
        case "direction":
            _check_among(N_("direction"), value, DIRECTIONS)
        case "scenario":
            _check_among(N_("scenario"), value, table.kit.groups["scenarios"])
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


def _check_among(what: str, name: object, known: Collection[str]) -> None:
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


def _shared_squares(table: Table) -> set[str]:
    squares = [player.square for player in table.pawns() if player.square]
    return {square for square in squares if squares.count(square) > 1}


def _check_table(table: Table, shared_before: set[str]) -> None:
    """What is left behind must be something that the rules and the board can go on with."""
    check_plain(table.notes, "table.notes")
    warned = table.notes.get("next", [])
    if not isinstance(warned, list | tuple) or not all(map(_is(str), warned)):
        raise Mistake(_("table.notes['next'] is for squares about to flood. Use another name."))
    for square in *warned, *table.tokens:
        _check_square(table, square)
    for token in table.tokens.values():
        _check_among(N_("token"), token, TOKENS)
    for player in *table.players.values(), *table.neutrals():
        _check_player(table, player)
        if player.is_neutral and player.items:
            raise Mistake(_("a neutral piece cannot hold items. Check `is_neutral` first."))
    for square in sorted(_shared_squares(table) - shared_before):
        text = _("it leaves two pawns on {square}. table.blocked(me) gives the squares to avoid.")
        raise Mistake(text.format(square=square))


def _check_player(table: Table, player: Player) -> None:
    if type(player.hp) is not int or player.hp < 0:
        text = _("it leaves {seat} with {hp} HP. Use lose_hp or heal, with a whole number.")
        raise Mistake(text.format(seat=player.seat, hp=shown(player.hp)))
    for name in sorted(vars(player).keys() & {"attack", "speed"}):
        raise Mistake(_about_stat(name))
    if player.square:
        _check_square(table, player.square)
    if not all(map(_is(Card), player.items)):
        raise Mistake(_("a player's items must be cards from the deck. Use draw_item."))
    for condition in player.conditions:
        _check_condition(table, condition)
    check_plain(player.conditions, "set_condition(…)")


def _about_stat(name: str) -> str:
    text = _("a player's {name} is read with table.stat(me, {name!r}), and changed by change_stat.")
    return text.format(name=name) if name in ("attack", "speed") else ""
