"""Checks on play itself: the cards, the questions, and legal and illegal choices."""

import json
from collections import Counter
from typing import Any

from tablebook_rules.engine.core.seats import REFEREE, viewers
from tablebook_rules.engine.play.game import Game, run_of, start_of, table_of
from tablebook_rules.engine.text.errors import IllegalChoice
from tablebook_rules.engine.text.language import _

from .trial import Broken, Trial, every_view, latest_events, require, require_same


def check_cards(game: Game) -> None:
    """Every card of the box lies in one zone, once the game is set up."""
    table = table_of(game)
    if not table.is_set_up:
        return
    cards = table.cards()
    require(len(set(cards)) == len(cards), _("One card lies in two places."))
    found, box = Counter([card.face for card in cards]), table.kit.box.counts
    if found.items() != box.items() and found != (wanted := Counter(box)):
        fault = _("The cards are not those of the box: missing {missing}, and extra {extra}.")
        raise Broken(fault.format(missing=dict(wanted - found), extra=dict(found - wanted)))


def check_question(game: Game) -> None:
    question, result = game.question, game.result
    if question is None:
        require(result, _("There is no question, and no result."))
        assert result is not None
        named = {*result.winners, *result.points}
        require(named <= set(game.seats), _("The result names a seat that is not at the table."))
        return
    choices = question.choices
    is_seated = question.seat in (*game.seats, REFEREE)
    require(is_seated, _("The question is put to nobody at the table."))
    require(question.rule, _("The question names no rule. Give Ask an id after its choices."))
    require(choices, _("The question has no choices."))
    require(len({c.lower() for c in choices}) == len(choices), _("A choice is offered twice."))


def check_offered(game: Game) -> None:
    """Each choice on offer can be played."""
    moment = run_of(game).moment().tightened()
    for choice in game.question.choices if game.question else ():
        fault = _("{choice!r} is offered, but refused.")
        require(game.why_not(choice) is None, fault, choice=choice)
        after = Game(start_of(game), moment.resume(), None)
        try:
            after.play(choice)
        except Exception as error:
            fault = _("{choice!r} is offered, but raises {error!r}.")
            raise Broken(fault.format(choice=choice, error=error)) from error
        check_cards(after)
        check_question(after)


def check_illegal(game: Game, trial: Trial) -> None:
    """An illegal choice is refused with a rule, and changes nothing."""
    offered = game.question.choices if game.question else ()
    before = every_view(game), game.steps
    for choice in trial.probes():
        if choice.lower() in [legal.lower() for legal in offered]:
            continue
        try:
            game.play(choice)
        except IllegalChoice as error:
            fault = _("{choice!r} is refused without a rule.")
            require(error.rule and error.reason.text, fault, choice=choice)
            fault = _("why_not({choice!r}) gives another reason than play().")
            require(game.why_not(choice) == error.reason, fault, choice=choice)
        else:
            raise Broken(_("{choice!r} is not offered, but was played.").format(choice=choice))
    require_same(before, (every_view(game), game.steps), _("An illegal choice changed the game."))


def check_json(game: Game) -> None:
    """Views and events come back from JSON as they went in."""
    for viewer in viewers(game.seats):
        _require_plain(game.view(viewer).to_dict(), f"view({viewer!r})")
    _require_plain(latest_events(game, REFEREE), f"events({REFEREE!r})")


def _require_plain(data: Any, call: str) -> None:
    try:
        text = json.dumps(data, allow_nan=False)
    except (TypeError, ValueError) as error:
        fault = _("What {call} returns is not ready for JSON: {error}.")
        raise Broken(fault.format(call=call, error=error)) from None
    require_same(data, json.loads(text), _("What {call} returns is changed by JSON."), call=call)
