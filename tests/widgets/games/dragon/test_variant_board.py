"""The board, the reasons and the edits, under variants that designers would write."""

from random import Random

import pytest

import tablebook as tb
from tablebook.dragon import Ask, Dragon, contested_roll, distance, fight, subject, troop
from tablebook_widgets.games.dragon.board import DragonBoard
from tests.widgets.games.dragon.test_board import leaves
from tests.widgets.tall import assert_tall

RING = list(range(2, 13))


class Walking(Dragon):
    asks = {"walk": "Where do you walk to?"}
    buttons = {"walk": "{subject:location} ({subject})"}

    def destination(self, table, player):
        """Walk up to two steps."""
        here, ring = player.location, table.ring
        near = [n for n in ring if not here or 0 < distance(ring, here, n) <= 2]
        return int(subject((yield Ask(player.seat, "walk", [f"walk {n}" for n in near], "D10"))))


class OneDie(Dragon):
    def destination(self, table, player):
        return (yield from contested_roll(table, player, 1, table.living())) + 6


class Neighbours(Dragon):
    def in_range(self, table, player, other):
        """You reach only the next location."""
        return distance(table.ring, player.location, other.location) == 1


class Robbery(Dragon):
    player_numbers = {"gold": 2, "stolen_goods": 0}
    table_numbers = {"pot": 7}
    buttons = {"rob": "Rob {subject}"}

    def actions(self, table, player):
        return 2

    def choices(self, table, player):
        """You may rob anyone who has gold."""
        rich = [f"rob {p.seat}" for p in table.living() if p.gold and p is not player]
        return [*rich, *super().choices(table, player)]

    def perform(self, table, player, choice):
        if choice.startswith("rob"):
            table.players[subject(choice)].gold -= 1
            player.gold += 1
        else:
            yield from super().perform(table, player, choice)


class OpenVotes(Dragon):
    def ballots(self, table, voters):
        """Vote aloud, in turn."""
        sides = {}
        for voter in voters:
            choice = yield Ask(voter.seat, "vote", ["vote attacker", "vote defender"], "D13")
            sides[voter.seat] = subject(choice)
        return sides

    def vote_weight(self, table, player):
        """A vote counts as much as your life."""
        return player.life

    def attacker_hides(self, table):
        """The attacker shows too."""
        return False


class MageVotes(Dragon):
    def vote_weight(self, table, player):
        return 1 + sum(troop(card.face).kind == "mage" for card in player.hand)


class Values(Dragon):
    def type_beats(self, table, card, other):
        """The higher value wins, whatever the types."""
        return (troop(card).value or 9) > (troop(other).value or 9)

    def spares(self, table, card, beaten):
        """A Mage kills nothing, and a Hermit kills."""
        return troop(card).kind == "mage"

    def deployable(self, table, player):
        """No Hermit may enter the Tavern, and there are no other bans."""
        return {face for face in table.kit.box.counts if (face, player.location) != ("hermit", 6)}


class Ambush(Dragon):
    def deploy(self, table, attack, defence):
        """Each side lays its first card and the deck's top card face down."""
        for army in attack, defence:
            for pile in army.player.hand, table.deck:
                if pile:
                    army.hidden.put(pile.pop())


def start(variant, dice=()):
    hand = ["mage-3", "hermit", "cavalry-3"]
    seats = {
        s: {"location": n, "life": 3, "prestige": 0} for s, n in zip("ABC", (6, 7, 12), strict=True)
    }
    seats["A"]["hand"] = hand
    return tb.new_game(variant, seed=1, position={"ring": RING, "seats": seats}, dice=list(dice))


def scene(game, viewer="A"):
    return DragonBoard().draw(game.view(viewer))


def texts(drawn):
    return [shape.text for shape, _place in leaves(drawn.shapes) if hasattr(shape, "text")]


def clicks(drawn, choice):
    return sum(spot.choice == choice for spot in drawn.spots)


def test_a_walk_is_a_button_and_a_click_on_the_location():
    game = start(Walking())
    drawn = scene(game)
    assert [n for n in RING if clicks(drawn, f"walk {n}") == 2] == [4, 5, 7, 8]
    assert "A: Where do you walk to?" in texts(drawn)
    assert clicks(drawn, "walk 12") == 1
    assert game.why_not("walk 12").text.endswith("Walk up to two steps.")


def test_a_designers_roll_names_no_location():
    assert "A rolls 5" in texts(scene(start(OneDie(), [5])))


def test_reach_comes_from_the_step_even_in_a_replay(tmp_path):
    game = start(Neighbours(), [3, 3])
    game.save(tmp_path / "game.jsonl")
    view = tb.load(tmp_path / "game.jsonl").view(0, "A")
    assert view["reach"] == [5, 7]
    assert texts(DragonBoard().draw(view)).count("Out of reach") == 9
    assert game.why_not("attack C").text.endswith("You reach only the next location.")


def test_new_numbers_show_and_can_be_edited_and_kept_in_a_position():
    game = start(Robbery(), [3, 3])
    assert clicks(scene(game), "rob C") == 3
    assert "A: Choose what to do." in texts(scene(game))
    for edit in "gold C 0", "pot 41":
        game.edit(edit)
    assert {"Gold", "Stolen goods", "Pot", "41"} <= set(texts(scene(game)))
    assert game.why_not("rob C").text.endswith("You may rob anyone who has gold.")
    assert "5 steps away" in game.why_not("attack C").text
    again = tb.new_game(Robbery(), position=game.view("referee").to_dict()).view()
    assert (again["numbers"]["pot"], again["player_numbers"]["C"]["gold"]) == (41, 0)


def test_open_votes_show_as_they_are_cast():
    game = start(OpenVotes(), [3, 3])
    game.play("attack B")
    game.play("vote attacker")
    view = game.view("B")
    assert view["open_votes"] == {"A": "attacker"}
    # The Tavern has cost A one life.
    assert view["weights"] == {"A": 2, "B": 3, "C": 3}
    assert "secret" not in " ".join([*texts(scene(game, "B")), view.words.prompt(view["question"])])


def test_a_weight_that_rests_on_a_hand_is_kept_from_the_others():
    game = start(MageVotes(), [3, 3])
    game.play("attack B")
    assert game.view("A")["weights"]["A"] >= 2
    assert game.view("B")["weights"]["A"] is None


def test_replaced_duels_and_bans_are_not_drawn():
    words = " ".join(texts(scene(start(Values(), [3, 3]))))
    assert "whatever the types" in words
    assert words.count("No Hermits") == 1
    assert not any(old in words for old in ("Regulars", "never kills", "No Cavalry", "No Mages"))


def test_a_battle_within_a_battle_is_named():
    class Revenge(Ambush):
        def penalty(self, table, loser):
            yield from fight(table, table.defender.player, table.attacker.player)

    with pytest.raises(tb.TablebookError, match="during another"):
        tb.new_game(Revenge(), seed=1).run("random")


@pytest.mark.parametrize("variant", [Walking, OneDie, Robbery, OpenVotes, Values, Ambush])
def test_random_play_can_be_drawn_refused_and_sampled(variant):
    game, rng = tb.new_game(variant(), players=3, seed=2), Random(2)
    for _step in range(40):
        if (question := game.question) is None:
            break
        view = game.view(rng.choice(game.seats))
        DragonBoard().draw(view)
        assert_tall(DragonBoard().draw(view, tall=True))
        assert view.sample(1).view(view.viewer).to_dict() == view.to_dict()
        for choice in "attack B", "deploy hermit", "lead mage-1", f"{question.kind} 12":
            assert (game.why_not(choice) is None) == (choice in question.choices)
        game.play(rng.choice(question.choices))
