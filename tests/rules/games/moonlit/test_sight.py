"""What each seat sees, and the notation of its questions."""

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import (
    STURDY,
    asked,
    choices,
    down,
    log,
    play,
    seat,
    stage,
    table,
    up,
)


def test_a_seat_sees_its_own_secrets_and_the_referee_all():
    game = stage(A={"items": down("pistol") + up("dagger")}, item_deck=["talisman"])
    for viewer, knows in ("A", True), ("B", False), (tb.SPECTATOR, False), (tb.REFEREE, True):
        shown = seat(game, "A", viewer)
        assert shown["identity"] == ("villager" if knows else None)
        assert shown["items"] == down("pistol" if knows else None) + up("dagger")
        assert ("use pistol" in table(game, "plans", viewer)) == knows
        assert bool(table(game, "question", viewer)["choices"]) == knows
        assert table(game, "item_deck", viewer)[0] == ("talisman" if viewer == tb.REFEREE else None)


@pytest.mark.parametrize("viewer", ["B", tb.SPECTATOR])
def test_different_secrets_look_the_same_to_others(viewer):
    seen = []
    for card, identity in ("pistol", "noble"), ("landmine", "vampire"):
        mine = {"identity": identity, "items": down(card)}
        game = stage(A=mine, C=STURDY, tokens={"c3": "chest", "j1": "chest"}, item_deck=[card])
        views = []
        deal = ["trade C", f"offer {card}", "request nothing", "yes"]
        for choice in "trigger", f"drop {card} down", *deal, "end":
            views.append(play(game, choice).view(viewer).to_dict())
        seen.append((views, log(game, viewer)))
    assert seen[0] == seen[1]


def test_what_you_know_follows_the_card():
    game = play(stage(A={"items": down("pistol")}, B=STURDY), "drop pistol down")
    assert [table(game, "ground", v)["c3"] for v in "AB"] == [down("pistol"), down(None)]
    play(game, "move, to c1, heading south, end, move, to c3, heading south, pickup 1")
    assert [seat(game, "B", v)["items"][0]["card"] for v in "ABC"] == ["pistol", "pistol", None]


def test_a_master_plays_the_thrall_and_sees_its_secrets():
    game = play(stage(A={"items": up("talisman")}, B={"hp": 0}), "use talisman, target B, end")
    assert (game.question.seat, game.question.actor) == ("A", "B")
    assert [seat(game, "B", viewer)["identity"] for viewer in "AC"] == ["noble", None]


def test_the_sheet_shows_where_each_bonus_comes_from():
    wolf = {"identity": "werewolf", "revealed": True, "heading": "east", "items": up("talisman")}
    sheet = table(stage(A=wolf), "sheets", "B")["A"]
    assert sheet["speed"] == [["mulan", 6], ["werewolf", 2]]
    assert (sheet["weight"], sheet["back"]) == (3, "b3")


def test_the_notation_of_a_turn():
    game = stage(
        A={"character": "snow-white", "revealed": True, "items": down("pistol")},
        B=STURDY,
        C={"character": "mulan", "identity": "villager", "revealed": True},
        tokens={"c3": "chest", "b3": "tree"},
        ground={"c3": down("dagger", "dagger")},
    )
    assert ", ".join(choices(game)) == (
        "attack B, chop b3, drop pistol down, drop pistol up, end, move, pickup 1, pickup 2, "
        "show C, skill, trade B, trigger, use pistol"
    )


def test_the_notation_of_attacking_a_corpse():
    game = stage([6, 1, 3], B={"character": "mermaid", "square": "c4"})
    assert "attack corpse B" in choices(play(game, "attack B, end, end"))


@pytest.mark.parametrize(
    ("before", "kind", "notation"),
    [
        ("move", "destination", "to a1, to b1"),
        ("move, to b1", "heading", "heading east"),
        ("use pistol", "aim", "aim east, aim north, aim south, aim west"),
        ("use talisman", "target", "target C"),
        ("attack B", "fight", "continue, stop"),
    ],
)
def test_a_question_is_put_even_with_one_choice(before, kind, notation):
    mine = {"square": "a1", "speed": 1, "items": down("pistol", "talisman")}
    game = stage([1, 6, 1, 6, 6, 1], A=mine, B={"square": "a2"}, C={"hp": 0})
    assert asked(play(game, before)) == ("A", kind)
    assert ", ".join(choices(game)) == notation
