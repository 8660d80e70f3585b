import random
from dataclasses import replace
from functools import cache
from math import cos, radians, sin
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Text, to_svg
from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import pointer
from tablebook_widgets.drawing.shapes import path_steps
from tablebook_widgets.games.dragon import DragonBoard, ring_scene, troop_card
from tablebook_widgets.games.dragon.examples import EXAMPLES

BOARD = DragonBoard()
TYPES = ("infantry", "spearman", "cavalry", "mage")
FACES = [f"{kind}-{value}" for kind in TYPES for value in range(1, 11)]
FACES += ["red-dragon", "green-dragon", "white-dragon", "hermit"]
KINDS = {"reroll", "discard", "attack", "vote", "deploy", "lead", "answer", "gift", "hunt"}


def leaves(shapes, place=lambda x, y: (x, y)):
    """Each plain shape, with the function that takes its points to the scene's."""
    for shape in shapes:
        if not isinstance(shape, Group):
            yield shape, place
            continue

        def inner(x, y, group=shape):
            c, s = (group.scale * f(radians(group.angle)) for f in (cos, sin))
            return place(group.x + c * x - s * y, group.y + s * x + c * y)

        yield from leaves(shape.shapes, inner)


def extremes(shape):
    match shape:
        case Rect(x, y, width, height):
            return [(x, y), (x + width, y + height)]
        case Circle(x, y, radius):
            return [(x - radius, y - radius), (x + radius, y + radius)]
        case Path(d):
            return [numbers[-2:] for _letter, numbers in path_steps(d) if numbers]
    width = text_width(shape.text, shape.size, shape.bold)
    left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    return [(left, shape.y - shape.size / 2), (left + width, shape.y + shape.size / 2)]


def texts(scene):
    return [shape.text for shape, _place in leaves(scene.shapes) if isinstance(shape, Text)]


def lit_spots(scene):
    """The spots just under an arrowhead."""
    (arrowhead,) = pointer(0, 0).shapes
    tips = [place(0, 9) for shape, place in leaves(scene.shapes) if shape == arrowhead]
    return [scene.spot_at(*tip) for tip in tips]


def clickable(view):
    """Every choice that a click can attempt, on this page or any that clicks lead to."""
    choices, visited, waiting = set(), set(), [None]
    while waiting:
        scene = BOARD.draw(view, waiting.pop())
        for spot in scene.spots:
            if scene.spot_at(*spot.centre) != spot:
                continue
            choices.add(spot.choice)
            if spot.focus and ":" in spot.focus and spot.focus not in visited:
                visited.add(spot.focus)
                waiting.append(spot.focus)
    return choices - {None}


def frozen(view, **changes):
    state = view.to_dict() | changes
    return SimpleNamespace(viewer=view.viewer, words=view.words, to_dict=lambda: state)


def assert_inside(scene):
    points = [place(*at) for shape, place in leaves(scene.shapes) for at in extremes(shape)]
    points += [at for s in scene.spots for at in extremes(Rect(s.x, s.y, s.width, s.height))]
    assert [
        (x, y) for x, y in points if not (0 <= x <= scene.width and 0 <= y <= scene.height)
    ] == []


@cache
def moments(players):
    """Views from random games that spare their prestige, so that armies meet."""
    views = []
    for seed in range(2):
        game, rng = tb.new_game("dragon", players=players, seed=seed), random.Random(seed)
        for step in range(500):
            if not game.question:
                break
            choices = [str(choice) for choice in game.question.choices]
            if step % 7 == 0 or game.question.kind in ("gift", "hunt", "discard"):
                views.append(frozen(game.view(game.question.seat if seed else tb.REFEREE)))
            eager = [choice for choice in choices if choice not in ("reroll", "pass", "done")]
            game.play(rng.choice(eager or choices))
    return views


def start(hand, others=({"location": 6},), then=()):
    """A game in which A, with life 1, has just moved to the Swamp at 3 on a ring in order."""
    seats = {"A": {"life": 1, "prestige": 0, "location": 2, "hand": hand}}
    for seat, values in zip("BCDEFGH", others, strict=False):
        seats[seat] = {"prestige": 0, "hand": [], **values}
    position = {"ring": list(range(2, 13)), "turn": "A", "deck": ["mage-4"], "seats": seats}
    game = tb.new_game("dragon", position=position, dice=[1, 2], seed=1)
    for choice in then:
        game.play(choice)
    return game


def deploying(hand):
    backer = {"location": 4, "prestige": 60}
    return start(hand, [backer], ["accept", "attack B", "vote attacker"])


def test_the_sampled_games_reach_every_question():
    views = [view for players in (2, 4, 8) for view in moments(players)]
    assert {view.to_dict()["question"]["kind"] for view in views} == KINDS


@pytest.mark.parametrize("players", [2, 4, 8])
def test_every_legal_choice_can_be_clicked_and_nothing_else_is_lit(players):
    for view in moments(players):
        legal = set(view.to_dict()["question"]["choices"])
        assert clickable(view) >= legal
        assert {spot.choice for spot in lit_spots(BOARD.draw(view))} <= legal


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("players", [2, 4, 8])
def test_nothing_is_drawn_outside_the_scene_or_cut_short(players, language):
    with speaking(language):
        for view in moments(players)[::4]:
            scene = BOARD.draw(view)
            assert_inside(scene)
            assert [text for text in texts(scene) if text.endswith("…")] == []


def test_a_pawn_out_of_range_can_be_clicked_but_is_not_lit():
    view = start([], [{"location": 4}, {"location": 5}, {"location": None}]).view("A")
    scene = BOARD.draw(view)
    assert clickable(view) >= {"attack B", "attack C", "attack D", "pass"}
    assert [spot.choice for spot in lit_spots(scene)] == ["attack B"] * 2  # pawn and plaque
    assert texts(scene).count("Too far") == 8  # life 1 reaches three of the eleven


def test_eight_pawns_on_one_location_can_each_be_clicked():
    scene = BOARD.draw(start([], [{"location": 3}] * 7).view("A"))
    reachable = [spot.choice for spot in scene.spots if scene.spot_at(*spot.centre) == spot]
    assert [reachable.count(f"attack {seat}") for seat in "BCDEFGH"] == [2] * 7


def test_a_banned_card_can_be_clicked_but_is_not_lit():
    view = deploying(["infantry-3", "hermit"]).view("A")
    assert clickable(view) == {"deploy infantry-3", "deploy mage-4", "deploy hermit", "done"}
    lit = {spot.choice for spot in lit_spots(BOARD.draw(view))}
    assert lit == {"deploy mage-4", "deploy hermit"}


def test_a_picked_card_goes_dark_while_its_twin_stays_lit():
    game = deploying(["mage-4"])
    assert len(lit_spots(BOARD.draw(game.view("A")))) == 2
    game.play("deploy mage-4")
    assert len(lit_spots(BOARD.draw(game.view("A")))) == 1


def test_a_hunter_in_the_line_goes_dark_while_its_twin_stays_lit():
    game = deploying(["mage-4"])
    for choice in ("deploy mage-4", "deploy mage-4", "done", "done", "hunt mage-4"):
        game.play(choice)
    assert [spot.choice for spot in lit_spots(BOARD.draw(game.view("A")))] == ["hunt mage-4"]


def test_a_plaque_counts_the_cards_that_others_have_seen():
    game = deploying(["hermit"])
    for choice in ("deploy hermit", "done", "done", "hunt hermit"):
        game.play(choice)
    # The Hermit hunted in the open and caught nothing. The Mage was never shown.
    assert "2 cards, 1 known" in texts(BOARD.draw(game.view("B")))
    assert "2 cards" in texts(BOARD.draw(game.view("A")))


def test_a_huge_hand_and_a_huge_army_have_pages():
    game = deploying(FACES)
    assert clickable(game.view("A")) == {"done", *(f"deploy {face}" for face in FACES)}
    assert_inside(BOARD.draw(game.view("A")))
    army = [face for face in FACES if not face.startswith("infantry")]
    for choice in (*(f"deploy {face}" for face in army), "done", "done"):
        game.play(choice)
    assert clickable(game.view("A")) >= {f"hunt {face}" for face in army}
    assert_inside(BOARD.draw(game.view("A")))


@pytest.mark.parametrize("viewer", ["B", "spectator"])
def test_an_onlooker_has_nothing_to_click_and_sees_no_secret(viewer):
    scenes = [BOARD.draw(deploying([card]).view(viewer), "hand A") for card in FACES[-2:]]
    assert scenes[0] == scenes[1]
    assert lit_spots(scenes[0]) == []
    assert {spot.choice for spot in scenes[0].spots} == {None}


def test_the_referee_can_browse_another_hand():
    view = start([], [{"location": 6, "hand": ["hermit"]}]).view(tb.REFEREE)
    assert "Hermit" not in texts(BOARD.draw(view))
    assert "Hermit" in texts(BOARD.draw(view, "hand B"))


@pytest.mark.parametrize("focus", ["", "hand Z", "hand A:99", "attacker:x", ":"])
def test_a_stale_focus_is_ignored(focus):
    view = start([]).view("A")
    assert BOARD.draw(view, focus) == BOARD.draw(view)


def test_a_finished_game_names_its_winner():
    game = tb.new_game("dragon", players=3, seed=1)
    game.run(bots="heuristic")
    scene = BOARD.draw(game.view(tb.REFEREE))
    assert f"{game.result.winners[0]} wins the game" in scene.caption
    assert {"5 points", "2 points", "0 points"} <= set(texts(scene))
    assert lit_spots(scene) == []
    assert_inside(scene)


def test_choices_of_an_unknown_kind_become_buttons():
    view = start([]).view("A")
    choices = [f"wish {number}" for number in range(7)]
    question = view.to_dict()["question"] | {"kind": "wish", "choices": choices}
    assert clickable(frozen(view, question=question)) == set(choices)


def test_a_card_of_the_designers_own_keeps_its_name_as_text():
    scene = replace(ring_scene(start([]).view("A")), shapes=(troop_card(0, 0, "<i>-3", "<i>&"),))
    picture = ElementTree.fromstring(to_svg(scene))
    assert {"<i>&", "3"} <= set(picture.itertext())


def test_the_ring_alone_shows_a_range():
    scene = ring_scene(start([]).view("A"), range_of="A", reach=3)
    assert texts(scene).count("Too far") == 4  # three steps each way reach seven
    assert_inside(scene)


def test_anyone_can_look_through_the_discards():
    position = {"discard": FACES, "seats": {"A": {"hand": []}, "B": {"hand": []}}}
    view = tb.new_game("dragon", position=position, seed=1).view(tb.SPECTATOR)
    (focus,) = {spot.focus for spot in BOARD.draw(view).spots} - {"hand A", "hand B"}
    first = BOARD.draw(view, focus)
    assert "Discards: 44 cards" in texts(first)
    pages = [BOARD.draw(view, f"{focus}:{page}") for page in range(3)]
    assert sum(texts(page).count("Hermit") for page in pages) == 1
    assert_inside(first)
    assert BOARD.draw(view, first.spots[-1].focus) == BOARD.draw(view)


@pytest.mark.parametrize(
    ("market", "notes"),
    [
        ({}, ["Discard 1", "No Hermits"]),
        ({"life": 2}, ["Life +2", "Discard 1", "No Hermits"]),
        ({"life": 2, "prestige": -3}, ["Life +2", "Prestige −3", "Discard 1"]),
    ],
)
def test_a_locations_words_stand_clear_of_its_picture_and_each_other(market, notes):
    view = tb.new_game("dragon", 2, seed=1, options={"locations": {"market": market}}).view()
    groups = [shape for shape in ring_scene(view).shapes if isinstance(shape, Group)]
    (tile,) = [group for group in groups if "Market" in texts(group)]
    picture = next(shape for shape in tile.shapes if isinstance(shape, Group))
    foot = max(place(*at)[1] for shape, place in leaves([picture]) for at in extremes(shape))
    *lines, _number = [shape for shape in tile.shapes if isinstance(shape, Text)]
    assert [line.text for line in lines] == ["Market", *notes]
    for line in lines:
        assert line.y - line.size / 2 >= foot
        foot = line.y + line.size / 2


def test_the_range_example_counts_the_steps():
    # On its ring, 3 is two steps from B at 2, and four from C at 12.
    scene = EXAMPLES["range"].draw({"life": "2", "place": "3"})
    assert texts(scene)[-4:] == ["B", "Distance 2: in range", "C", "Distance 4: too far"]


def test_a_fanned_card_has_no_name_to_be_cut_in_half():
    mages = [f"mage-{value}" for value in range(1, 11)]
    few, many = (BOARD.draw(start(hand).view("A")) for hand in (mages[:3], [*mages, *mages[4:]]))
    # The player aid names the Mage once. A has also drawn one.
    assert (texts(few).count("Mage"), texts(many).count("Mage")) == (1 + 4, 1 + 1)


def test_a_side_whose_last_troop_is_in_the_duel_is_not_said_to_have_none():
    seats = {"A": {"hand": ["mage-1"]}, "B": {"location": 4, "hand": ["mage-2"]}}
    game = tb.new_game("dragon", seed=1, position={"seats": seats}, dice=[1, 2])
    for choice in ("accept", "accept", "attack B", "vote attacker", "vote defender"):
        game.play(choice)
    for choice in ("deploy mage-1", "done", "deploy mage-2", "done", "lead mage-1"):
        game.play(choice)
    shown = texts(BOARD.draw(game.view("B")))
    assert "B to answer" in shown
    assert "No troops" not in shown
