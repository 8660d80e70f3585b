"""Every phrase reads well with every kind of name, in both languages."""

import re
from random import Random

import pytest

import tablebook as tb
from tablebook.moonlit import Item
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.library import find_rules
from tests.rules.games.moonlit.scenes import play, stage, up


def item(title, **parts):
    return type(title, (Item,), {"text": "It shines.", **parts})


OWN = [
    item("Apple"),
    item("TheCrown"),
    item("AnEgg"),
    item("Lamp", name="Aladdin's Lamp", proper_name=True),
]
GARBLED = re.compile(
    r"\b(the|an?|no|every|your|\w's) (the|an?|pandora's|aladdin's) |[{}]|^an unknown card ",
    re.IGNORECASE,
)


def is_garbled(text):
    # "A" is a seat, and a sentence may begin with "An".
    found = GARBLED.search(re.sub(r"\bA\b", "B", text).replace("An unknown", "One"))
    return bool(found) and found[0].lower() not in ("no pandora's ", "every pandora's ")


@pytest.mark.parametrize(
    ("card", "english", "chinese"),
    [
        ("dagger", "the Dagger", "匕首"),
        ("pandoras-book", "Pandora's Book", "潘多拉"),
        ("?", "an unknown card", "一张未知的牌"),
        ("apple", "the Apple", "Apple"),
        ("the-crown", "The Crown", "The Crown"),
        ("an-egg", "An Egg", "An Egg"),
        ("lamp", "Aladdin's Lamp", "Aladdin's Lamp"),
        (None, "a face-down item", "一件背面朝上的物品"),
    ],
)
def test_the_article_goes_with_the_name(card, english, chinese, tmp_path):
    game = tb.new_game("moonlit", seed=1, cards=OWN)
    for words in game.view().words, tb.load(game.save(tmp_path / "game")).view(0).words:
        assert words.event("gained", {"seat": "A", "card": card}) == f"A gains {english}."
        with speaking("zh"):
            assert words.event("gained", {"seat": "A", "card": card}).startswith(
                f"A 获得了{chinese}"
            )


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("game", "cards"), [("dragon", None), ("moonlit", OWN)])
def test_every_phrase_with_every_card(game, cards, language):
    rules = find_rules(game, cards)
    kit, phrases = rules.kit(), rules.phrases
    fields = ("card", "cards", "weapon", "beaten", "prey", "gives", "asks", "subject", "1")
    rest = dict.fromkeys(re.findall(r"\{(\w+)", f"{phrases.events}{phrases.prompts}"), 2)
    with speaking(language):
        for face in (*kit.box.counts, "?"):
            data = rest | dict.fromkeys(fields, face)
            texts = [kit.words.event(kind, data) for kind in phrases.events]
            texts += [
                kit.words.prompt({"kind": k, "rule": "", "actor": "B", "about": data})
                for k in phrases.prompts
            ]
            texts += [kit.words.choice(f"{verb} {face} up") for verb in phrases.choices]
            assert [text for text in texts if is_garbled(text)] == []
            assert language == "en" or not [text for text in texts if "the " in text]


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_the_log_and_refusals_of_a_real_table(game):
    played, rng, texts = tb.new_game(game, seed=1, dice="typed"), Random(1), set()
    while played.question and played.steps < 400:
        for verb in {choice.split()[0] for choice in played.question.choices} | {"use", "drop"}:
            texts.add(str(played.why_not(f"{verb} ?")))
        played.play(rng.choice(played.question.choices))
    texts.update(map(str, played.events(tb.REFEREE)))
    assert [text for text in texts if "unknown card" in text]
    assert [text for text in texts if is_garbled(text)] == []


@pytest.mark.parametrize(
    ("card", "before", "name"),
    [
        ("pandoras-book", "use pandoras-book", "Pandora's Book"),
        ("rage-potion", "use rage-potion", "The Rage Potion"),
    ],
)
def test_a_refusal_that_begins_with_the_name(card, before, name):
    game = play(stage([1, 6, 6], A={"items": up(card)}), before)
    while game.question.kind != "turn":
        game.play(game.question.choices[-1])
    assert game.why_not(before).text == f"{name} has already been used this turn."
