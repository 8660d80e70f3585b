"""The referee's edits, one by one."""

import pytest

import tablebook as tb


def dragon(*choices, **options):
    seats = {
        "A": {"life": 5, "prestige": 1, "hand": ["hermit", "mage-3"]},
        "B": {"life": 2, "prestige": 1, "location": 4, "hand": ["infantry-2"]},
        "C": {"life": 3, "prestige": 0, "location": 9, "hand": []},
    }
    position = {"ring": list(range(2, 13)), "deck": ["cavalry-1", "cavalry-2"], "seats": seats}
    game = tb.new_game("dragon", position=position, dice=[1, 2], seed=1, options=options)
    for choice in choices:
        game.play(choice)
    return game


def moonlit():
    seats = {
        "A": {"character": "mulan", "square": "a1"},
        "B": {"character": "snow-white", "square": "b1", "items": [{"card": "pistol"}]},
        "C": {"square": "h8"},
    }
    return tb.new_game("moonlit", position={"seats": seats, "tokens": {"e5": "chest"}}, seed=1)


def edited(game, *edits, viewer=tb.REFEREE):
    for edit in edits:
        game.edit(edit)
    return game.view(viewer).to_dict()


BATTLE = ("accept", "accept", "attack B", "vote attacker", "vote defender")
DUEL = (*BATTLE, "deploy hermit", "done", "deploy infantry-2", "done")


def test_edits_are_read_in_any_case_and_can_be_undone():
    game = dragon()
    before = edited(game)
    seat = edited(game, "LIFE b ７", "Prestige B 4", "pawn b off")["seats"]["B"]
    assert (seat["life"], seat["prestige"], seat["location"]) == (7, 4, None)
    for _ in range(3):
        game.undo()
    assert edited(game) == before


def test_a_given_card_is_a_secret_in_the_view_the_log_and_a_seats_file(tmp_path):
    game = dragon()
    assert edited(game, "give C mage-9", viewer="C")["seats"]["C"]["hand"] == ["mage-9"]
    assert game.view("B")["seats"]["C"]["hand"] == [None]
    assert str(game.events("B")[-1]) == "The referee edits the position."
    assert str(game.events(tb.REFEREE)[-1]) == "The referee edits the position: give C mage-9."
    assert "mage-9" not in game.record().seen_by("B").save(tmp_path / "b.jsonl").read_text()


def test_cards_come_from_the_deck_then_the_discards_then_run_out():
    game = dragon()
    assert edited(game, "take A mage-3", "give B mage-3")["discard"] == ["mage-3"]
    assert edited(game, "give B mage-3")["discard"] == []
    with pytest.raises(tb.BadPosition, match="No “mage-3” is free"):
        game.edit("give C mage-3")


def test_the_top_card_is_the_next_drawn():
    assert edited(dragon(), "top mage-10", "turn C")["seats"]["C"]["hand"] == ["mage-10"]


def test_the_waiting_question_follows_an_edit():
    game = dragon()
    game.edit("prestige A 0")
    assert game.question.choices == ("accept",)
    game.edit("prestige A 1")
    assert game.question.choices == ("accept", "reroll")
    game = dragon("accept", "accept")
    # From location 3, life 1 reaches 2 to 4.
    edited(game, "life A 1", "pawn B 5", "pawn C 2")
    assert game.question.choices == ("attack C", "pass")


def test_life_kills_revives_and_can_end_the_game():
    game = dragon()
    view = edited(game, "life A 0")
    assert (view["turn"], sorted(view["discard"])) == ("B", ["cavalry-1", "hermit", "mage-3"])
    assert edited(game, "life A 2")["seats"]["A"]["alive"]
    edited(game, "life C 0", "life A 0")
    assert game.result.points == {"A": 0, "B": 5, "C": 2}
    assert game.record().check() is None


def test_a_battle_guards_its_cards_until_a_new_turn_sends_them_home():
    game = dragon(*DUEL, "lead hermit")
    with pytest.raises(tb.BadPosition, match=r"middle of a battle.*turn A"):
        game.edit("take A mage-3")
    view = edited(game, "turn C")
    assert (view["battle"], view["turn"]) == (None, "C")
    assert sorted(view["seats"]["A"]["hand"]) == ["cavalry-1", "hermit", "mage-3"]
    assert view["seats"]["B"]["hand"] == ["infantry-2"]


@pytest.mark.parametrize(
    ("make", "edit", "cause"),
    [
        (dragon, "", "no edit"),
        (dragon, "lief A 3", "Did you mean 'life'"),
        (dragon, "life A", "life SEAT NUMBER"),
        (dragon, "life Z 3", "no seat 'Z'"),
        (dragon, "life A -1", "from 0 to 999"),
        (dragon, "pawn A 13", "from 2 to 12"),
        (dragon, "take C hermit", "C holds no"),
        (lambda: dragon(*BATTLE[:4]), "prestige C 1", "vote has begun"),
        (moonlit, "pawn A b1", "no room on b1"),
        (moonlit, "token a1 tree", "no room on a1"),
        (moonlit, "pawn A z9", "a1 to j10"),
        (moonlit, "hp A 99", "max-hp A 99"),
        (moonlit, "character B mulan", "unique"),
        (moonlit, "give A pistol sideways", "no facing"),
        (lambda: tb.new_game("moonlit", 2, seed=1), "hp A 1", "Finish the set-up"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(make, edit, cause):
    game = make()
    before = edited(game), game.steps
    with pytest.raises(tb.BadPosition, match=cause):
        game.edit(edit)
    assert (edited(game), game.steps) == before


def test_the_forest_is_rearranged():
    game = moonlit()
    view = edited(game, "pawn B c4", "heading B west", "token a2 tree", "ground a1 pistol up")
    assert (view["seats"]["B"]["square"], view["seats"]["B"]["heading"]) == ("c4", "west")
    assert {"chop a2", "pickup 1"} <= set(game.question.choices)
    assert "attack B" not in game.question.choices
    assert edited(game, "max-hp A 40", "hp A 33")["seats"]["A"]["hp"] == 33


def test_the_dead_drop_their_items_and_can_be_raised():
    game = moonlit()
    view = edited(game, "hp B 0")
    assert not view["seats"]["B"]["alive"]
    assert view["ground"] == {"b1": [{"card": "pistol", "face": "down"}]}
    seat = edited(game, "hp B 2")["seats"]["B"]
    assert (seat["alive"], seat["hp"], seat["square"]) == (True, 2, "b1")
    assert edited(game, "hp A 0")["turn"] == "B"
    edited(game, "hp C 0")
    assert game.result.winners == ["B"]


def test_a_move_is_finished_or_dropped_before_an_edit():
    game = moonlit()
    game.play("move")
    with pytest.raises(tb.BadPosition, match="turn A"):
        game.edit("pawn B c4")
    assert edited(game, "turn C", "pawn B c4")["turn"] == "C"


def test_a_card_that_nobody_noted_is_named_when_given():
    game = tb.new_game("dragon", 2, dice="typed")
    while game.question.kind != "reroll":
        game.play(game.question.choices[0])
    deck = len(game.view(tb.REFEREE)["deck"])
    view = edited(game, "give B mage-9")
    assert "mage-9" in view["seats"]["B"]["hand"]
    assert len(view["deck"]) == deck - 1
