import pytest

import tablebook as tb
from tablebook_widgets.learn.examples.catalogue import examples_of
from tablebook_widgets.learn.examples.toy import Toy
from tablebook_widgets.learn.examples.walkthrough import Walkthrough
from tests.games import GAMES
from tests.widgets.screen import button, click, live_widgets, notice, pick, press, text


def each(kind):
    found = [(g, n, e) for g in GAMES for n, e in examples_of(g).items() if isinstance(e, kind)]
    return pytest.mark.parametrize(("game", "name", "it"), found, ids=[n for _, n, _e in found])


def after(name, steps, game="dragon"):
    example = tb.example(game, name)
    press(example, *["Next step ›"] * steps)
    return example.game.view(tb.REFEREE)


@each(Walkthrough)
def test_a_script_plays_to_its_end_and_back(game, name, it):
    before = live_widgets()
    example = tb.example(game, name)
    for _choice, remark in it.script:
        assert remark in text(example)
        press(example, "Next step ›")
        assert notice(example) == ""
    assert it.closing in text(example)
    assert example.game.steps == len(it.prelude) + len(it.script)
    press(example, *["‹ Back"] * len(it.script))
    assert button(example, "‹ Back").disabled
    example.close()
    assert live_widgets() <= before


@each(Toy)
def test_the_settings_of_a_toy_draw(game, name, it):
    example = tb.example(game, name)
    for knob in it.knobs.values():
        scenes = set()
        for _label, value in knob.values()[:30]:
            pick(example, knob.label, value)
            scenes.add(example._picture.scene)
        assert len(scenes) > 1


def test_the_reader_may_leave_the_script_and_start_again():
    example = tb.example("dragon", "turn")
    click(example, "reroll")
    assert "your own way" in text(example)
    press(example, "Start again", "Next step ›")
    assert example.game.record().choices == ["accept"]


def test_an_unknown_example_is_refused_by_name():
    with pytest.raises(tb.TablebookError, match="duel"):
        tb.example("dragon", "dual")


def test_the_toys_give_the_rules_verdicts():
    assert "Mage 1 kills Red Dragon" in text(tb.example("dragon", "duel"))
    # On this ring 3 is two steps from 2, and four from 12.
    ring = tb.example("dragon", "range")
    assert "B is in range" in text(ring)
    assert "C is in range" not in text(ring)
    pick(ring, "A's life", "4")
    assert "C is in range" in text(ring)


def test_the_turn_is_as_its_remarks_say():
    assert [after("turn", n)["question"]["seat"] for n in range(4)] == list("ABAC")
    end = after("turn", 4)
    assert (end["seats"]["A"]["location"], end["seats"]["A"]["life"]) == (8, 4)
    assert (end["seats"]["B"]["prestige"], end["question"]["kind"]) == (0, "attack")


def test_the_vote_is_as_its_remarks_say():
    assert [after("vote", n)["question"]["seat"] for n in range(3)] == list("ABD")
    sides = after("vote", 3)["battle"]["sides"]
    assert (sides["attacker"]["limit"], sides["defender"]["limit"]) == (2, 4)


def test_the_battle_is_as_its_remarks_say():
    assert after("battle", 8)["seats"]["B"]["prestige"] == 2 + 3
    assert "mage-2" in after("battle", 10)["battle"]["sides"]["defender"]["fresh"]
    end = after("battle", 12)
    assert (end["battle"]["victor"], end["seats"]["A"]["prestige"]) == ("defender", 1)


def test_the_hunt_is_as_its_remarks_say():
    troops = {"red-dragon", "spearman-4", "mage-7", "mage-4"}
    captives = {"green-dragon", "infantry-6", "mage-9"}
    assert set(after("hunt", 3)["seats"]["A"]["hand"]) == troops | captives


def test_the_ending_is_as_its_remarks_say():
    assert after("ending", 6)["result"]["points"] == {"A": 5, "B": 0, "C": 2}


def moonlit(name, steps):
    return after(name, steps, "moonlit")


def hp(view):
    return [seat["hp"] for seat in view["seats"].values()]


def test_weight_above_the_die_costs_steps():
    toy = tb.example("moonlit", "movement")
    # Snow White has speed 5, and a Pistol and a Talisman weigh 4.
    assert "up to 3 squares" in text(toy)
    pick(toy, "The die", "4")
    assert "up to 5 squares" in text(toy)
    pick(toy, "The die", "1")
    pick(toy, "Cards face up", "pistol sniper-rifle talisman")
    assert "A cannot move" in text(toy)


def test_each_gun_has_its_reach():
    toy = tb.example("moonlit", "guns")
    # From c5: B is 6 east, C is 2 north and 1 west, and D is 2 southeast.
    for gun, reached in [
        ("pistol", {"B": "7 times in 12"}),
        ("shotgun", {"C": "7 times in 12"}),
        ("sniper-rifle", {"B": "2 times in 9", "D": "2 times in 9"}),
    ]:
        pick(toy, "A's weapon", gun)
        for seat in "BCD":
            verdict = f"hit {reached[seat]}" if seat in reached else "out of reach"
            assert f"{seat} is {verdict}" in text(toy)


@each(Toy)
def test_a_toy_can_be_clicked_only_to_settings_that_it_has(game, name, it):
    spots = it.draw({key: knob.start for key, knob in it.knobs.items()}).spots
    known = {f"{key}={value}" for key, knob in it.knobs.items() for _label, value in knob.values()}
    assert spots
    assert {spot.focus for spot in spots} <= known


def test_the_melee_is_as_its_remarks_say():
    views = [moonlit("melee", n) for n in range(4)]
    assert [hp(view) for view in views] == [[5, 5], [3, 2], [3, 2], [3, 2]]
    assert [view["question"]["seat"] for view in views] == list("AABA")
    assert "move" in views[3]["question"]["choices"]
    assert "attack B" not in views[3]["question"]["choices"]


def test_the_backstab_is_as_its_remarks_say():
    assert moonlit("backstab", 1)["plans"]["attack B"][0]["targets"]["B"]["damage"] == 3 * 2 * 3
    assert hp(moonlit("backstab", 2)) == [4 + 3, 0, 4]


def test_the_aim_is_as_its_remarks_say():
    assert hp(moonlit("aim", 2)) == [4, 5, 8 - 5]


def test_the_mine_is_as_its_remarks_say():
    assert hp(moonlit("mine", 8)) == [4, 8]
    end = moonlit("mine", 9)
    assert (hp(end), end["item_deck"][-1]) == ([4, 4], "landmine")


def test_the_reveal_is_as_its_remarks_say():
    first = moonlit("reveal", 2)
    assert [first["seats"]["A"][stat] for stat in ("attack", "speed", "hp")] == [2, 7, 7]
    assert first["result"] is None
    assert list(moonlit("reveal", 3)["result"]["winners"]) == ["A", "B"]


def test_the_lava_is_as_its_remarks_say():
    assert not moonlit("lava", 4)["flood"]
    later = moonlit("lava", 5)
    assert set(later["flood"]) == {f"{column}1" for column in "abcdef"}
    assert "f1" not in later["tokens"]
    assert list(moonlit("lava", 7)["result"]["winners"]) == ["A"]
