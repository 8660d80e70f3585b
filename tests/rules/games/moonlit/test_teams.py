"""Teams that a scenario forms."""

import pytest

import tablebook as tb
from tablebook.moonlit import Scenario, form_teams
from tablebook_rules.engine.play.game import table_of
from tablebook_rules.games.moonlit.bot.outlook import outlook

from .blanks import Hunt, War, begun
from .scenes import DEAD, HIT, MISS, happened, hero, log, outcome, play, seat, who


def teams(game):
    return [seat(game, name).get("team") for name in game.seats]


def test_names_are_dealt_in_turn_order_and_logged():
    game = begun(War)
    assert teams(game) == ["Sun", "Moon", "Sun"]
    assert happened(game, "teamed")[0] == {"team": "Sun", "seats": ["A", "C"]}
    assert "Team Moon: B." in log(game)


def test_the_last_team_wins_with_its_fallen():
    game = begun(War, *HIT, C=DEAD)
    assert outcome(play(game, "attack B")) == (["A", "C"], "team")


def test_one_identity_on_two_teams_is_no_win():
    alike = who(identity="noble")
    assert begun(War, A=alike, B=alike, C=alike).result is None


def test_a_goal_met_by_one_is_met_by_the_team():
    class Race(War):
        def winners(self, table):
            return [p for p in table.living() if p.square == "i9"] or None

    assert outcome(begun(Race)) == (["A", "C"], "team")


def test_whoever_is_left_out_plays_alone():
    class Pact(Scenario):
        slot = (4, 2)

        def begin(self, table):
            form_teams(table, {"Pact": [table.players["A"], table.players["C"]]}, self.id)

    game = begun(Pact, *HIT)
    assert teams(game) == ["Pact", None, "Pact"]
    assert outcome(play(game, "attack B")) == (["A", "C"], "team")


def test_a_single_team_wins_by_killing_the_monster():
    game = begun(Hunt, *HIT, C=DEAD, options={"neutrals.wolf.hp": 8})
    assert outcome(play(game, "attack wolf")) == (["A", "B", "C"], "team")


def test_a_single_team_loses_together():
    game = begun(Hunt, *MISS, *HIT, A={"hp": 3}, B=DEAD)
    game.edit("hp C 0")
    assert outcome(play(game, "attack wolf")) == ([], "defeat")

    class Doom(Hunt):
        def winners(self, table):
            return []

    assert outcome(begun(Doom)) == ([], "defeat")


def test_team_mates_share_an_outlook():
    chances = outlook(table_of(begun(War)))
    assert chances["A"] == chances["C"] == pytest.approx(1 - chances["B"])
    easy, hard = (begun(Hunt, options={"neutrals.wolf.hp": hp}) for hp in (5, 90))
    assert outlook(table_of(easy))["A"] > 0.5 > outlook(table_of(hard))["A"]


def test_bots_attack_only_the_other_team():
    game = begun(War, B={"square": "i9"}, C={"square": "e6"})
    game.run("heuristic")
    fights = [(each["seat"], each["target"]) for each in happened(game, "attacked")]
    assert fights
    assert all("B" in pair for pair in fights)


def test_only_such_games_have_the_rulings():
    assert "wins together" in tb.rulebook("moonlit", cards=[War])["war"].text
    assert all("team" not in rule.text for rule in tb.rulebook("moonlit").values())
    assert "neutrals" not in tb.new_game("moonlit", players=2).view("A")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda table: "Sun", "teams must be names"),
        (lambda table: {"Sun": ["A"]}, "teams must be names"),
        (lambda table: {"Sun": table.living(), "Moon": table.living()}, "A is in two teams"),
    ],
)
def test_a_mistake_in_forming_teams_is_named(given, cause):
    def begin(self, table):
        form_teams(table, given(table), self.id)

    with pytest.raises(tb.TablebookError, match=cause):
        begun(hero(Scenario, slot=(4, 1), begin=begin))
