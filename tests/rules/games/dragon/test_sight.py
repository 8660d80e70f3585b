"""What each seat sees and remembers."""

import pytest

import tablebook as tb
from tests.rules.games.dragon.scenes import (
    DRAWN,
    attack,
    battle,
    deploy,
    duel,
    log,
    play,
    scene,
    seat,
    second_battle,
    side,
    vote,
)

ONLOOKERS = ("B", "C", tb.SPECTATOR)


def all_seen(game, viewer):
    return game.view(viewer).to_dict(), [event.to_dict() for event in game.events(viewer)]


def known(game, viewer):
    """The cards that the viewer knows to be in A's hand, and those that may be face down."""
    player = seat(game, "A", viewer)
    return [card for card in player["hand"] if card], player["seen"]


def test_a_draw_is_seen_only_by_its_player():
    game = scene()
    assert seat(game, "A", "A")["hand"] == [DRAWN]
    assert "A draws Spearman 8." in log(game, "A")
    for viewer in ONLOOKERS:
        assert seat(game, "A", viewer)["hand"] == [None]
        assert DRAWN not in str(all_seen(game, viewer))
        assert set(game.view(viewer)["deck"]) == {None}


def test_a_gift_is_remembered():
    game = duel(battle("mage-9 mage-10", "mage-1", C={"hand": ["hermit"]}), "mage-9", "mage-1")
    game.play("gift C")
    for viewer in "A", "B", tb.SPECTATOR:
        assert seat(game, "C", viewer)["hand"] == ["mage-9", None]


def test_hunters_and_captives_are_remembered():
    game = play(battle("mage-9", "", deck=["red-dragon"]), "hunt mage-9")
    for viewer in ONLOOKERS:
        assert seat(game, "A", viewer)["hand"] == ["mage-9", "red-dragon", None]


def test_face_down_troops_are_seen_only_by_the_attacker():
    one, other = (
        deploy(vote(attack("mage-1 hermit", "mage-2")), card, "mage-2")
        for card in ("mage-1", "hermit")
    )
    assert side(one, "attacker", "A")["hidden"] == ["mage-1"]
    for viewer in ONLOOKERS:
        assert all_seen(one, viewer) == all_seen(other, viewer)


def test_remembered_cards_do_not_give_face_down_troops_away():
    one, other = second_battle("infantry-1 mage-9"), second_battle(f"mage-10 {DRAWN}")
    for viewer in ONLOOKERS:
        assert known(one, viewer) == ([], ["infantry-1", "mage-9"])
        assert all_seen(one, viewer) == all_seen(other, viewer)


def test_a_remembered_card_that_is_banned_is_known_to_be_in_hand():
    assert known(second_battle("mage-10", to=3), "C") == (["infantry-1"], ["mage-9"])


@pytest.mark.parametrize(
    ("lead", "in_doubt"),
    [("mage-10", ["infantry-1", "mage-9"]), ("mage-9", ["infantry-1"])],
)
def test_a_card_sent_home_by_a_hermit_is_known_to_be_in_hand(lead, in_doubt):
    game = duel(second_battle("mage-9 mage-9 mage-10"), lead, "hermit")
    for viewer in ONLOOKERS:
        assert known(game, viewer) == ([lead], in_doubt)


def test_a_hermit_that_goes_home_is_known_to_be_in_hand():
    game = duel(battle("hermit mage-1", "hermit mage-2"), "hermit", "hermit")
    assert known(game, "C") == (["hermit"], [])


def test_votes_are_sealed_until_all_are_in():
    one, other = (
        play(attack(C={"prestige": 1}), f"vote {who}") for who in ("attacker", "defender")
    )
    assert one.view("A")["question"]["sealed"] == {"A": ["vote attacker"]}
    for viewer in ONLOOKERS:
        assert all_seen(one, viewer) == all_seen(other, viewer)
    play(one, "vote defender, vote attacker")
    assert one.view()["battle"]["votes"] == {
        "A": {"side": "attacker", "weight": 5},
        "B": {"side": "defender", "weight": 5},
        "C": {"side": "attacker", "weight": 1},
    }


def attacker_done(army, deployment):
    game = attack("mage-1 mage-2 hermit", "mage-3", options={"deployment": deployment})
    return deploy(vote(game), army)


def test_sealed_deployment_hides_even_the_count():
    one, other = attacker_done("", "sealed"), attacker_done("mage-1 hermit", "sealed")
    for viewer in ONLOOKERS:
        assert all_seen(one, viewer) == all_seen(other, viewer)


def test_attacker_first_shows_the_count_and_no_more():
    one, other = (
        attacker_done(army, "attacker_first") for army in ("mage-1 mage-2", "mage-1 hermit")
    )
    assert side(one, "attacker", "A")["chosen"] == ["mage-1", "mage-2"]
    for viewer in ONLOOKERS:
        assert side(one, "attacker", viewer)["chosen"] == [None, None]
        assert all_seen(one, viewer) == all_seen(other, viewer)


@pytest.mark.parametrize("deployment", ["sealed", "attacker_first"])
def test_the_defenders_picks_are_unseen_until_done(deployment):
    game = attacker_done("mage-1", deployment)
    before = [all_seen(game, viewer) for viewer in "AC"]
    game.play("deploy mage-3")
    assert [all_seen(game, viewer) for viewer in "AC"] == before
