"""Anything with anything: the sides, what differs, the pairs of games, and the panel."""

from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import tablebook as tb
from tablebook.moonlit import Character
from tablebook_rules.engine.text.language import speaking
from tests.tablebook.playtest.test_study import study
from tests.tablebook.playtest.test_variant_studies import FEW, RULE, bloody
from tests.tablebook.playtest.test_what_if import LUCK, RACE, Race, rows
from tests.widgets.screen import notice, pick, press, text

SHORT = {"max_turns": 12}


class Lucky(Race):
    characters = {"hare": {"luck": 6}}


class Giant(Character):
    id, name, text = "giant", "Giant", "Big."
    attack, hp = 5, 9


def unfolded(comparison):
    return comparison._repr_html_().partition("<details")[0]


def test_a_variant_is_told_in_the_rulebooks_words_with_its_figure():
    comparison = tb.compare("dragon", SHORT, [bloody(), {"wound": 2}, SHORT], **FEW)
    changes = comparison.changes.set_index("rule")
    assert RULE in changes.loc["D19", "b"]
    assert RULE not in changes.loc["D19", "a"]
    assert changes.loc["H1", "a"] == "Not in these rules."
    assert len(changes) == 3
    assert "Starting life: 3" in changes["b"].iloc[-1]
    cited = [e for n in (0, 1) for e in comparison.b.record(n).events("referee") if e.rule == "D19"]
    assert rows(comparison.table).loc["in_play", "D19"].b == len(cited) / 2
    assert "Times in play in a game · D19" in unfolded(comparison)
    page = comparison.save("c.html").read_text()
    assert page.startswith("<!doctype html>")
    assert RULE in page
    assert "<script" not in page
    with speaking("zh"):
        assert "Starting life" not in comparison._repr_html_()


def test_house_rules_bring_their_variant_and_may_be_a_file():
    tb.HouseRules("dragon", SHORT).save("short.toml")
    house = tb.HouseRules(bloody(), SHORT | {"wound": 2})
    comparison = tb.compare("dragon", "short.toml", house, **FEW)
    assert comparison.a.options == SHORT
    assert RULE in comparison._repr_html_()


def test_a_changed_character_is_never_folded_away():
    comparison = tb.compare(RACE, {}, {LUCK: 4}, **FEW)
    assert set(comparison.table.verdict) == {"noise"}
    assert "Win rate · Hare" in unfolded(comparison)
    assert "tortoise" not in unfolded(comparison)


def test_a_new_card_has_its_figure_on_one_side():
    short = {"max_rounds": 1}
    comparison = tb.compare("moonlit", short, [Giant, short], **FEW | {"games": 8})
    giant = rows(comparison.table).loc["wins_by_character", "giant"]
    assert (giant.verdict, giant.b) == ("only b", comparison.b.win_rates("character").rate["giant"])
    assert "Win rate · Giant" in unfolded(comparison)
    seats = comparison.b.seats
    shown = comparison.replay("wins_by_character", "giant").game
    assert "giant" in set(seats[seats.game == shown].character)


def test_a_row_opens_a_pair_where_it_parts():
    comparison = tb.compare("dragon", SHORT, [bloody("life = 3", ""), {"wound": 2}, SHORT], **FEW)
    pair = comparison.replay("in_play", "D19")
    a, b = pair.a.record, pair.b.record
    assert a.seed == b.seed
    assert pair.a.step == pair.b.step == pair.step
    assert a.choices[: pair.step] == b.choices[: pair.step]
    assert "D19" in [event.rule for event in b.events("referee", pair.step)]
    assert f"part at step {pair.step}" in text(pair)


def test_the_pair_moved_as_its_row_did():
    comparison = tb.compare(RACE, {}, {LUCK: 4}, **FEW | {"games": 40})
    pair = comparison.replay("wins_by_character", "hare")
    assert (pair.a.record.result.winners, pair.b.record.result.winners) == (["A"], ["B"])
    assert tb.compare(RACE, **FEW).replay().step is None


def test_saved_studies_are_paired_only_if_their_seeds_match():
    a = study(RACE, 1000)
    a.save("a.study")
    study(Lucky(), 1000).save("b.study")
    paired = tb.compare("a.study", Path("b.study"))
    assert paired.paired
    assert paired.table.equals(tb.compare(RACE, {}, Lucky(), **FEW | {"games": 1000}).table)
    apart = tb.compare(a, study(RACE, 500, seed=2))
    hare = rows(apart.table).loc["wins_by_seat", "A"]
    error = (hare.a * (1 - hare.a) / 1000 + hare.b * (1 - hare.b) / 500) ** 0.5
    assert hare.high - hare.low == pytest.approx(2 * 1.96 * error, rel=0.01)
    assert "not paired" in repr(apart)
    assert "data-open" not in apart._repr_html_()
    with pytest.raises(tb.TablebookError, match="different seeds"):
        apart.replay()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda: ("dragon", {}, type(bloody())), "Add brackets"),
        (lambda: ("dragon", {}, [bloody(), bloody()]), "class Both"),
        (lambda: ("moonlit", {}, bloody()), "one is of dragon"),
        (lambda: ("dragon", {}, {"wound": 2}), "wound"),
        (lambda: ("dargon", {}, {}), "Did you mean 'dragon'"),
        (lambda: (study(RACE, 1), {}), "one other study"),
        (lambda: (study(RACE, 1), study(games=1)), "one is of dragon"),
    ],
)
def test_a_bad_side_is_named(given, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.compare(*given(), **FEW)


def test_the_page_is_an_output_with_no_widget_in_it():
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            tb.compare(RACE, {}, {LUCK: 4}, **FEW)._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    assert set(shown.outputs[0].data) == {"text/plain", "text/html"}


def offered(menu, words):
    (key,) = [key for label, key in menu.options if words in label]
    return key


def test_the_panel_sets_saved_house_rules_against_a_variant():
    tb.HouseRules(RACE, {LUCK: 0}).save("house-rules/slow.toml")
    panel = tb.Playtest(RACE)
    pick(panel, "Games", 100)
    pick(panel, "Before (a)", offered(panel._sides[0], "House rules: slow"))
    pick(panel, "After (b)", offered(panel._sides[1], "Variant: Lucky"))
    press(panel, "Compare b with a")
    panel._worker.join(120)
    assert list(rows(panel.result.table).loc["wins_by_seat", "A"][["a", "b"]]) == [0, 1]
    press(panel, "Save the report")
    assert "race-comparison.html" in notice(panel)
    panel._pairs._wanted.value = "0:1"
    assert "The two games part at step 0" in text(panel)


def test_the_panel_offers_both_games_by_chapter():
    panel = tb.Playtest()
    pick(panel, "Change a rule", "life")
    pick(panel, "New value", (1,))
    pick(panel, "Game", "moonlit")
    assert "Starting life" not in text(panel)
    every = len(panel._option.options)
    pick(panel, "Chapter", offered(panel._chapter, "Characters"))
    assert "characters.mulan.attack" in dict(map(reversed, panel._option.options))
    assert len(panel._option.options) < every / 2
