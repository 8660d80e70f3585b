"""How often four people at one screen must take it behind the curtain, in bot-chosen games."""

from statistics import mean

import tablebook as tb
from tablebook_rules.engine.play.game import history_of
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.screen import Screen

GAMES = 100


def hand_overs(name, seed, policy):
    """Lifts of the curtain, as people make a bot game's choices.

    "always": a curtain for every question, as in the first release. "needed": only where it falls,
    or the choice is not offered in the open. "curious": also at a seat's next question on its own
    turn, whenever it has been told a secret since it last looked.
    """
    played = tb.new_game(name, 4, seed=seed)
    played.run()
    choices, game = played.record().choices, tb.new_game(name, 4, seed=seed)
    match, screen = Match(game, presentation_for(name)), Screen()
    # The bots choose their own headings, and the game must stay theirs.
    match.settings.give_usual = False
    screen.join(match)
    match.settle()
    lifts, looked = 0, dict.fromkeys(game.seats, 0)
    while question := game.question:
        seat, choice = question.seat, choices[game.steps]
        if screen.in_the_open and (
            policy == "always"
            or choice not in screen.open_choices
            or (policy == "curious" and has_news(game, seat, looked[seat]))
        ):
            screen.toggle_look()
        lifts += screen.curtain is not None
        screen.lift_curtain()
        is_held = screen.viewer == seat
        match.answer(seat, match.ticket(seat), choice)
        if is_held:
            looked[seat] = game.steps - (screen.viewer != seat)
    assert game.record().choices == choices
    return lifts


def has_news(game, seat, since):
    if game.view()["turn"] != seat:
        return False
    steps = (step for step in history_of(game).head.lineage() if step.number > since)
    events = (event for step in steps for event in step.events)
    return any(e.seen_by(seat).data != e.seen_by(tb.SPECTATOR).data for e in events)


def measure():
    for name in ("dragon", "moonlit"):
        always, needed, curious = (
            mean(hand_overs(name, seed, policy) for seed in range(GAMES))
            for policy in ("always", "needed", "curious")
        )
        title = f"{name.title()}, hand-overs"
        yield f"{title} with a curtain for every question", f"{always:.1f}", "", None
        result = f"{needed:.1f}, {needed / always:.0%}"
        yield f"{title} with open questions", result, "a third", needed <= always / 3
        result = f"{curious:.1f}, {curious / always:.0%}"
        yield f"{title} if each new secret is looked at too", result, "", None
