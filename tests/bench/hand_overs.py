"""How often four people at one screen must take it behind the curtain, in bot-chosen games."""

from dataclasses import replace
from statistics import mean

import tablebook as tb
from tablebook_rules.engine.play.game import history_of
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.screen import Screen

GAMES = 40
POLICIES = {
    "old": "a curtain for every question",
    "needed": "open questions",
    "hands": "open questions and a show of hands",
    "curious": "open questions, and a look at each new secret",
}


def hand_overs(name, seed, choices, policy):
    """Lifts of the curtain, as people make a bot game's choices.

    "old": a curtain for every question, as in the first release. "needed": only where it falls, or
    the choice is not offered in the open. "hands": the same, with votes by a show of hands.
    "curious": as "needed", and also whenever a seat that is asked on its own turn has been told a
    secret since it last looked.
    """
    game, shown = tb.new_game(name, 4, seed=seed), presentation_for(name)
    match, screen = Match(game, as_released(shown) if policy == "old" else shown), Screen()
    # The bots choose their own headings, and the game must stay theirs.
    match.settings.give_usual, match.settings.show_hands = False, policy == "hands"
    screen.join(match)
    match.settle()
    lifts, looked = 0, dict.fromkeys(game.seats, 0)
    while question := game.question:
        seat, choice = question.seat, choices[game.steps]
        if screen.in_the_open and (
            policy == "old"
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
    assert game.steps == len(choices)
    return lifts


def as_released(shown):
    """Then a side with no votes took the screen to deploy nothing, unless neither had any."""

    def openly_forced(view, seat):
        if view["question"]["kind"] == "deploy":
            return not any(army["limit"] for army in view["battle"]["sides"].values())
        return shown.openly_forced(view, seat)

    return replace(shown, openly_forced=openly_forced)


def has_news(game, seat, since):
    if game.view()["turn"] != seat:
        return False
    steps = (step for step in history_of(game).head.lineage() if step.number > since)
    events = (event for step in steps for event in step.events)
    return any(e.seen_by(seat).data != e.seen_by(tb.SPECTATOR).data for e in events)


def bot_choices(name, seed):
    game = tb.new_game(name, 4, seed=seed)
    game.run()
    steps = [step for step in history_of(game).head.lineage() if step.parent]
    return [str(step.entry) for step in reversed(steps)]


def measure():
    for name in ("dragon", "moonlit"):
        games = [(name, seed, bot_choices(name, seed)) for seed in range(GAMES)]
        policies = [each for each in POLICIES if each != "hands" or presentation_for(name).hands]
        counts = {each: mean(hand_overs(*game, each) for game in games) for each in policies}
        for policy, count in counts.items():
            share, has_target = count / counts["old"], policy in ("needed", "hands")
            target = ("a third", share <= 1 / 3) if has_target else ("", None)
            yield f"{name.title()}, {POLICIES[policy]}", f"{count:.1f}, {share:.0%}", *target
