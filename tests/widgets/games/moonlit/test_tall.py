"""The board for a phone held upright."""

import random
from functools import cache

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_widgets.drawing import Group, Text
from tablebook_widgets.games.moonlit.toys import GUNS, MOVEMENT
from tests.rules.games.moonlit.blanks import Hunt, War, begun
from tests.widgets.games.dragon.test_board import assert_inside, frozen, texts
from tests.widgets.games.moonlit.test_blanks import Mining
from tests.widgets.games.moonlit.test_board import (
    BOARD,
    ITEMS,
    choices_on,
    held,
    is_whole,
    moments,
    skirmish,
    uncovered,
)

# The questions that the wide board answers on the map or on a card, and not with buttons.
TAPPED = ("character", "start", "identity", "keep", "destination", "heading", "aim", "target")
TAPPED_IN_A_TURN = ("attack", "chop", "pickup", "use", "drop")


def tall(view, focus=None):
    return BOARD.draw(view, focus, tall=True)


def sizes(shapes, scale=1):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from sizes(shape.shapes, scale * shape.scale)
        elif isinstance(shape, Text):
            yield shape.size * scale


def assert_fits_a_phone(scene):
    assert scene.width == 360
    assert round(min(sizes(scene.shapes)), 6) >= 12
    assert_inside(scene)


@cache
def bot_views():
    """One view of each kind of question, and the last, from bot games on each size of map."""
    views = []
    for players in (2, 5, 8):
        game, seen = tb.new_game("moonlit", players, seed=players), set()
        bot, rng = game._start.rules.heuristic_bot(), random.Random(1)
        while (question := game.question) and game.steps < 300:
            view = game.view(question.seat)
            if (question.kind, game.steps // 150) not in seen:
                seen.add((question.kind, game.steps // 150))
                views.append(frozen(view))
            game.play(bot.choose(view, rng))
        views.append(frozen(game.view("A")))
    return views


def far_apart(square="g7", size=14, items=("sniper-rifle",)):
    seats = {
        "A": {"character": "mulan", "square": square, "items": held(*items)},
        "B": {"character": "alice", "square": "b2"},
    }
    seats = {seat: player | {"identity": "noble"} for seat, player in seats.items()}
    return tb.new_game("moonlit", 2, position={"size": size, "round": 2, "seats": seats})


def squares_on(scene):
    return {s.focus.split("square=")[1].split("&")[0] for s in scene.spots if "square=" in str(s)}


def tap(view, scene, label):
    """The scene after a tap on the control that leads to such a focus."""
    (focus,) = {spot.focus for spot in uncovered(scene) if label in (spot.focus or "")}
    return tall(view, focus)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_text_is_too_small_or_outside(language):
    with speaking(language):
        for view in [*bot_views()[language == "zh" :: 2], *moments()[language == "zh" :: 8]]:
            assert_fits_a_phone(tall(view))
        assert_fits_a_phone(tall(bot_views()[-1], "map=all"))
        assert_fits_a_phone(tall(bot_views()[-1], "map=a1&card=stats"))


def test_every_choice_on_the_wide_map_or_a_card_can_be_tapped():
    for view in [*bot_views(), *moments()]:
        if not (question := view.to_dict()["question"]):
            continue
        wanted, scene = set(question["choices"]), tall(view)
        offered = choices_on(scene)
        if question["kind"] == "turn":
            wanted = {choice for choice in wanted if choice.startswith(TAPPED_IN_A_TURN)}
            cards = {s.focus for s in uncovered(scene) if (s.focus or "").startswith("card=")}
            offered = offered.union(*(choices_on(tall(view, focus)) for focus in cards))
            assert scene.on_cards & set(question["choices"]) <= offered
            # A corpse under a pawn has no square of its own.
            wanted = {choice for choice in wanted if not choice.startswith("attack corpse")}
        else:
            # The wide board's buttons lie under its map, which ends at 524.
            wanted &= {spot.choice for spot in uncovered(BOARD.draw(view)) if spot.y < 524}
            assert wanted or question["kind"] not in TAPPED
        assert wanted <= offered
        assert not choices_on(scene) & {"move", "end", "reveal", "trigger", "skill", "yes", "no"}


def test_a_large_map_opens_close_to_the_pawn_and_can_be_seen_whole():
    view = far_apart().view("A")
    close = tall(view)
    assert squares_on(close) == {f"{c}{r}" for c in "cdefghijk" for r in range(3, 12)}
    assert min(spot.width for spot in close.spots if "square=" in str(spot)) >= 36
    whole = tap(view, close, "map=all")
    assert len(squares_on(whole)) == 14 * 14
    assert "map=all&seat=B" in {spot.focus for spot in whole.spots}
    assert "b2" not in squares_on(tall(view, "map=g7"))
    assert "attack B" in choices_on(tall(view, "seat=B"))
    assert "n7" in squares_on(tap(view, close, "map=j7"))


@pytest.mark.parametrize("corner", ["a1", "a14", "n1", "n14"])
def test_a_pawn_in_a_corner_can_aim_off_the_board(corner):
    game = far_apart(corner)
    game.play("use sniper-rifle")
    scene = tall(game.view("A"))
    assert choices_on(scene) >= set(game.question.choices)
    assert_fits_a_phone(scene)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_tapped_card_is_read_in_full_and_stays_where_it_was(language):
    view, rules = skirmish(ITEMS).view("A"), tb.rulebook("moonlit", language)
    with speaking(language):
        closed = tall(view)
        for card in ITEMS:
            (spot,) = [spot for spot in closed.spots if spot.focus == f"card={card}"]
            scene = tall(view, spot.focus)
            assert is_whole(rules[card].text.split("\n\n")[0].replace("*", ""), scene)
            assert scene.spot_at(*spot.centre).focus == ""
            assert_fits_a_phone(scene)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("draft", ["free", "three"])
def test_the_draft_is_read_in_full(draft, language):
    game = tb.new_game("moonlit", 2, seed=1, options={"draft": draft})
    rules = tb.rulebook("moonlit", language)
    with speaking(language):
        scene = tall(game.view(game.question.seat))
    for choice in game.question.choices:
        assert is_whole(rules[choice.split()[1]].text.split("\n\n")[0], scene)
    assert_fits_a_phone(scene)


def test_teams_neutral_pieces_and_a_variants_numbers_are_shown():
    hunt, mining = begun(Hunt).view("A"), tb.new_game(Mining(), players=8, seed=1).view("A")
    assert "attack wolf" in choices_on(tall(hunt))
    for scene, words in [
        (tall(hunt, "seat=wolf"), "Hostile"),
        (tall(begun(War).view("B")), "Sun A C Moon B"),
        (tall(mining), "Pot 41 A Gold bars 7"),
    ]:
        assert words in " ".join(texts(scene))
        assert_fits_a_phone(scene)


def test_the_page_has_no_button_for_what_an_items_card_offers():
    table = tb.Table(skirmish(["pistol"]), {"B": "random", "C": "random"}, autosave=False)
    assert "use pistol" in table._pad._on_buttons
    table._ui._reshape(True)
    assert set(table._pad._on_buttons) == {"move", "trigger", "skill", "reveal", "end", "trade B"}
    assert not table._pad._many.options


@pytest.mark.parametrize("toy", [MOVEMENT, GUNS])
def test_a_rule_to_try_by_hand_has_the_same_knobs_on_a_phone(toy):
    knobs = {"character": "mulan", "load": "pistol", "die": "2", "gun": "pistol", "square": "c5"}
    wide, scene = toy.draw(knobs), toy.draw_tall(knobs)
    assert {spot.focus for spot in uncovered(scene)} == {spot.focus for spot in wide.spots}
    assert_fits_a_phone(scene)
