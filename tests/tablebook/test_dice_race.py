"""A game that is all dice, from its slips to its crib."""

from contextlib import closing

import pytest

import tablebook as tb
from tablebook.engine import Ask, Rules


class Dash(Rules):
    id, players = "dash", 2
    rulebook = """
    ## R1 The die

    | Roll | Then |
    |---|---|
    | 8 | You win |
    """

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat, "R1")
        yield Ask(seat, "roll", ["roll"], "R1")
        if (yield from self.throw(table, seat)) == 8:
            table.finish([seat], {seat: 1}, "eight", "R1")

    def throw(self, table, seat):
        return (yield from table.roll(seat, sides=8))


@pytest.mark.parametrize("slip", [lambda t: t.roll("A", 8), lambda t: t.roll_dice(2, "A", 8)])
def test_sides_in_the_rule_s_place_are_named(slip):
    class Slip(Dash):
        id = "slip"

        def throw(self, table, seat):
            return (yield from slip(table))

    with pytest.raises(tb.TablebookError, match="write sides=8"):
        tb.new_game(Slip()).play("roll")


def test_a_host_waits_for_a_lone_player_s_forced_roll():
    with closing(tb.Host(tb.new_game(Dash(), seed=1), {"B": "random"})) as host:
        assert host.game.steps == 0


def test_the_crib_keeps_a_rule_s_table(tmp_path):
    tb.export_game(Dash(), tmp_path)
    (crib,) = tmp_path.glob("*crib*")
    assert "<td>You win</td>" in crib.read_text("utf-8")
