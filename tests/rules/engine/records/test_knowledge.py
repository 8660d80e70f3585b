"""Who knew what, and one seat's copy of a saved game."""

import json

import pytest

import tablebook as tb
from tests.games import GAMES
from tests.widgets.screen import TO_DEPLOY, TO_VOTE, bot_game, notice, press, sent, skirmish, text


def test_each_secret_is_set_against_the_seats_that_know_it():
    record = skirmish(*TO_VOTE, "vote attacker").record()
    frame = record.who_knew(len(record))
    known = {
        (row.zone, row.secret): "".join(seat for seat in "ABC" if getattr(row, seat))
        for row in frame.itertuples()
    }
    assert known["sealed", "vote attacker"] == "A"
    assert known["hand A", "infantry-1"] == "A"
    assert known["hand B", "mage-7"] == "B"
    assert not frame.query("zone == 'deck'")[["A", "B", "C"]].to_numpy().any()
    assert len(frame) == 108 + 1


def test_deductions_follow_from_the_cards_seen_and_from_bans():
    record = skirmish(*TO_DEPLOY, "deploy red-dragon", "done", "deploy mage-7", "done").record()
    frame = record.deductions(len(record), "B")
    face_down = frame.query("zone == 'hidden attacker'")
    # A stands in the Swamp, and exactly one card is face down.
    assert not face_down["card"].str.startswith("infantry").any()
    assert face_down["chance"].sum() == pytest.approx(1)
    assert "hand B" not in set(frame["zone"])


def test_the_only_unseen_card_is_certain():
    small = {"highest_value": 1, "troop_copies": 0, "dragon_copies": 1, "hermits": 0, "hand": 0}
    seats = {"A": {"hand": ["red-dragon"]}, "B": {"hand": ["white-dragon"]}}
    record = tb.new_game("dragon", options=small, position={"seats": seats}).record()
    assert record.deductions(0, "A").to_numpy().tolist() == [["hand B", "white-dragon", 1]]


@pytest.mark.parametrize("viewer", ["B", tb.SPECTATOR])
@pytest.mark.parametrize("game", GAMES)
def test_a_seats_file_replays_as_that_seat_saw_it(game, viewer):
    whole = bot_game(game).record()
    whole.comment(3, "A holds the Dagger")
    path = whole.seen_by(viewer).save("seat.jsonl")
    mine = tb.load(path)
    assert (mine.viewers, mine.seed, mine.comments) == ((viewer,), None, [])
    stops = whole.stops(viewer)
    assert [mine.view(n, viewer) for n in range(len(mine) + 1)] == [
        whole.view(s, viewer) for s in stops
    ]
    assert mine.events(viewer) == whole.events(viewer)
    for line in map(json.loads, path.read_text("utf-8").splitlines()[2:]):
        assert line["chance"] == []
        assert (line["choice"] is None) == (line["seat"] != viewer)
    with pytest.raises(tb.TablebookError, match="referee"):
        mine.view(0, tb.REFEREE)
    with pytest.raises(tb.TablebookError, match="only be replayed"):
        mine.branch(0)
    assert tb.Replay(path, step=len(mine)).viewer == viewer
    assert len(mine.to_frame()) == len(mine)


def test_games_that_differ_only_in_secrets_export_the_same_bytes():
    def export(hand, *deployed):
        game = skirmish(*TO_DEPLOY, *deployed, "done", "deploy mage-7", ours=hand)
        return game.record().seen_by("B").save("b.jsonl").read_bytes()

    one = export(("red-dragon", "hermit"), "deploy red-dragon", "deploy hermit")
    assert one == export(("mage-1", "cavalry-4"))
    assert b"red-dragon" not in one


def test_the_replay_shows_deductions_and_exports_a_view():
    def replay(hand):
        shown = tb.Replay(skirmish(*TO_DEPLOY, ours=hand), step=5, viewer="B")
        press(shown, "Deductions")
        return shown

    one = replay(("red-dragon", "hermit"))
    assert "A's hand" in text(one)
    assert sent(one) == sent(replay(("mage-1", "cavalry-4")))
    press(one, "Export this view")
    assert "dragon-B.jsonl" in notice(one)
    assert tb.load("saved-games/dragon-B.jsonl").viewers == ("B",)
