import random
from functools import cache

import pytest

import tablebook as tb
from tablebook.moonlit import Moonlit
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.games.moonlit.cards.toolkit import Character
from tablebook_widgets.games.moonlit import MoonlitBoard, map_scene
from tests.widgets.games.dragon.test_board import assert_inside, frozen, texts

BOARD = MoonlitBoard()
ITEMS = ["sniper-rifle", "shotgun", "dagger", "magic-mirror", "rage-potion", "talisman"]
ITEMS += ["pogo-stick", "pistol", "fishing-rod", "pandoras-book", "landmine", "life-potion"]
EAGER = ("attack", "trigger", "pickup", "use", "skill", "trade", "yes")


def held(*cards, face="down"):
    return [{"card": card, "face": face} for card in cards]


def skirmish(mine=(), theirs=(), seed=0, **more):
    """A stands behind B, with a tree to the west, and C is far away."""
    seats = {
        "A": {"character": "snow-white", "square": "d4", "items": held(*mine)},
        "B": {"character": "ji-gong", "square": "e4", "heading": "east", "items": held(*theirs)},
        "C": {"character": "red-riding-hood", "square": "j10"},
    }
    for seat, identity in zip(seats.values(), ("werewolf", "noble", "police"), strict=True):
        seat["identity"] = identity
    tokens = {"c4": "tree", "h8": "tree", "a1": "chest"}
    position = {"size": 10, "round": 2, "turn": "A", "tokens": tokens, "seats": seats, **more}
    return tb.new_game("moonlit", 3, seed=seed, position=position)


@cache
def moments():
    """A few views of each kind of question, from random games that seek trouble."""
    games = [tb.new_game("moonlit", players, seed=players) for players in (2, 4, 8)]
    games.append(tb.new_game("moonlit", 3, seed=1, options={"draft": "free", "identity_picks": 2}))
    games += [skirmish(ITEMS, ITEMS[:3], seed) for seed in range(4)]
    games += [skirmish(ITEMS[:2], scenario=each) for each in ("eruption", "tsunami", "rabies")]
    views = []
    for seed, game in enumerate(games):
        rng, last_seen = random.Random(seed), {}
        for step in range(250):
            if not (question := game.question):
                break
            if step - last_seen.get(question.kind, -99) > 60:
                last_seen[question.kind] = step
                views.append(frozen(game.view(question.seat)))
            choices = [str(choice) for choice in question.choices]
            eager = [choice for choice in choices if choice.startswith(EAGER)]
            calm = [choice for choice in choices if not choice.startswith("drop")]
            game.play(rng.choice(rng.choice([eager or calm, eager or calm, calm, choices])))
        views.append(frozen(game.view(tb.REFEREE)))
    return views


def uncovered(scene):
    return [spot for spot in scene.spots if scene.spot_at(*spot.centre) == spot]


def out_of_reach(view):
    """The legal choices that no click makes, even after two clicks that only browse."""
    missing, focuses, tried = set(view.to_dict()["question"]["choices"]), [None], set()
    for _clicks in range(3):
        onward = []
        for focus in focuses:
            spots = uncovered(BOARD.draw(view, focus))
            if not (missing := missing - {spot.choice for spot in spots}):
                return missing
            fresh = {spot.focus for spot in spots if spot.focus} - tried
            tried |= fresh
            onward += sorted(each for each in fresh if not each.startswith(("square", "seat")))
        focuses = onward
    return missing


def choices_on(scene):
    return {spot.choice for spot in uncovered(scene)}


def test_every_legal_choice_can_be_clicked():
    asked = [view for view in moments() if view.to_dict()["question"]]
    kinds = {view.to_dict()["question"]["kind"] for view in asked}
    assert kinds >= {"character", "start", "identity", "keep", "turn", "destination", "heading"}
    assert kinds >= {"aim", "target", "fight", "offer", "request", "look", "vote", "challenge"}
    for view in asked:
        assert not out_of_reach(view)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_drawn_outside_the_scene(language):
    with speaking(language):
        for view in moments()[language == "zh" :: 6]:
            assert_inside(BOARD.draw(view))
        assert_inside(BOARD.draw(skirmish(ITEMS).view("A"), "card=sniper-rifle"))
        assert_inside(map_scene(skirmish(ITEMS).view("A"), plan_of="skill"))


@pytest.mark.parametrize("corner", ["a1", "a10", "j1", "j10"])
def test_a_pawn_in_a_corner_can_aim_off_the_board(corner):
    seats = {
        "A": {"character": "mulan", "square": corner, "items": held("sniper-rifle")},
        "B": {"character": "alice", "square": "e5"},
    }
    seats = {seat: player | {"identity": "noble"} for seat, player in seats.items()}
    game = tb.new_game("moonlit", 2, position={"size": 10, "seats": seats})
    game.play("use sniper-rifle")
    scene = BOARD.draw(game.view("A"))
    assert len(choices_on(scene) - {None}) == 8
    assert_inside(scene)


def test_an_unknown_question_gets_buttons():
    view = skirmish().view("A")
    question = view.to_dict()["question"] | {"kind": "sing"}
    question["choices"] = [f"sing verse {number}" for number in range(12)]
    assert not out_of_reach(frozen(view, question=question))


def test_a_weapon_shows_its_odds_before_it_is_used():
    view = skirmish(["sniper-rifle"]).view("A")
    assert "use sniper-rifle" not in choices_on(BOARD.draw(view))
    scene = BOARD.draw(view, "card=sniper-rifle")
    assert "use sniper-rifle" in choices_on(scene)
    assert "attack B" not in choices_on(scene)
    # The shot flies true 1 time in 3, and is not dodged 2 times in 3.
    assert "Hits 2/9 (22%) for 5" in texts(scene)


def test_a_neighbour_shows_the_odds_of_a_backstab():
    assert "Backstab 7/12 · −1" in texts(BOARD.draw(skirmish().view("A")))


def test_odds_that_a_variant_leaves_unknown_are_not_the_standard_ones():
    sure = type("Sure", (Moonlit,), {"attack_check": lambda self, table, striker, target: 0})
    game = tb.new_game(sure(), position=skirmish().view(tb.REFEREE).to_dict())
    assert "Backstab ?" in texts(BOARD.draw(game.view("A")))


def test_far_things_can_be_tried():
    game = skirmish()
    assert "chop h8" in choices_on(BOARD.draw(game.view("A")))
    assert "attack C" in choices_on(BOARD.draw(game.view("A"), "seat=C"))
    game.play("move")
    assert len([c for c in choices_on(BOARD.draw(game.view("A"))) if c]) == 10 * 10


def test_a_sheet_names_the_source_of_a_bonus():
    game = skirmish()
    game.play("reveal")
    assert {"1 +1 Werewolf", "5 +2 Werewolf", "4 +3 Werewolf"} <= set(
        texts(BOARD.draw(game.view("A")))
    )


def is_whole(text, scene):
    return "".join(text.split()) in "".join(texts(scene)).replace(" ", "")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("draft", ["free", "three"])
def test_every_character_on_offer_can_be_read_whole(draft, language):
    rules = tb.rulebook("moonlit", language)
    game = tb.new_game("moonlit", 8, seed=1, options={"draft": draft})
    while game.question.kind == "character":
        with speaking(language):
            scene = BOARD.draw(game.view(game.question.seat))
        assert_inside(scene)
        assert choices_on(scene) >= set(game.question.choices)
        for choice in game.question.choices:
            assert is_whole(rules[choice.split()[1]].text.split("\n\n")[0], scene)
        game.play(game.question.choices[0])


def test_a_wordy_card_of_your_own_can_be_read_whole_on_some_page():
    class Scheherazade(Character):
        name, text, author = "Scheherazade", "She tells one more tale. " * 16, "a tester"
        attack, speed, hp = 1, 4, 4

    view = tb.new_game("moonlit", 2, options={"draft": "free"}, cards=[Scheherazade]).view("A")
    assert not out_of_reach(view)
    assert any(is_whole(Scheherazade.text, BOARD.draw(view, f"spread={n}")) for n in range(3))


def test_the_bar_says_what_is_left_of_the_turn():
    seats = {
        "A": {"character": "mulan", "square": "d4", "identity": "noble", "revealed": True},
        "B": {"character": "alice", "square": "j10", "identity": "police"},
    }
    position = {"size": 10, "round": 2, "tokens": {"c4": "tree", "a1": "chest"}, "seats": seats}
    move, act = ["move", "to d4"], ["chop c4"]
    for choices, left in [
        ([], "Move and action still to use"),
        (move, "Action still to use"),
        (act, "Move still to use"),
        (move + act, "Move and action both used"),
    ]:
        game = tb.new_game("moonlit", 2, position=position)
        for choice in choices:
            game.play(choice)
        assert is_whole(left, BOARD.draw(game.view("A")))


def test_a_token_shows_on_top_of_the_pawn_that_stands_on_it():
    # An encounter token bears a question mark, and the map's only "A" is on the pawn.
    words = texts(map_scene(skirmish(tokens={"d4": "encounter"}).view("A")))
    assert words.index("?") > words.index("A")


def test_a_face_down_card_shows_only_to_its_holder():
    games = [skirmish(theirs=[card]) for card in ("pistol", "dagger")]
    for viewer, alike in ("A", True), ("B", False):
        one, other = (BOARD.draw(game.view(viewer), "seat=B") for game in games)
        assert (one == other) is alike


@pytest.mark.parametrize("focus", ["", "&&=", "seat=Z&card=x&square=z99", "hand=9&pile=-1"])
def test_a_senseless_focus_is_ignored(focus):
    view = skirmish(ITEMS).view("A")
    assert BOARD.draw(view, focus).shapes == BOARD.draw(view).shapes


def test_the_map_alone_has_a_spot_for_each_square():
    scene = map_scene(skirmish(["pistol"]).view("A"), plan_of="use pistol")
    squares = {f"square={column}{row}" for column in "abcdefghij" for row in range(1, 11)}
    assert {spot.focus for spot in scene.spots} == squares
    assert scene.spot_at(30, scene.height - 30).focus == "square=a1"
    assert "Hit 7/12 · −2" in texts(scene)
