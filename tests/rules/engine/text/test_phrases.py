"""Phrases, names and rule text."""

import pytest

import tablebook as tb
from tablebook_rules.engine.core.options import describe
from tablebook_rules.engine.text.phrases import Phrases, Words
from tests.rules.toy import ToyOptions

PHRASES = Phrases(
    names={"ant": "Ant", "mage": "Mage", "location-7": "Market"},
    events={"drew": "{seat} draws {card}."},
    choices={"bin": "Bin {subject}", "bin all": "Bin everything"},
    rulebook=lambda language: "# Play\n## T1 Turns\nPlay {turns} turns.\n\n> **Ruling.** A starts.",
)
WORDS = Words(PHRASES, {}, describe(ToyOptions))


@pytest.mark.parametrize(
    ("phrase", "value", "text"),
    [
        ("{x}", "ant", "Ant"),
        ("{x}", "mage-3", "Mage 3"),
        ("{x}", ["ant", "yak"], "Ant, yak"),
        ("{x}", None, "an unseen card"),
        ("{x}", 0, "0"),
        ("{x:location}", 7, "Market"),
        ("{x:location}", 8, "8"),
        ("{x|1=a card|*=# cards}", 1, "a card"),
        ("{x|1=a card|*=# cards}", 3, "3 cards"),
        ("{x|=nothing|*=#}", [], "nothing"),
        ("{x}", "{x}", "{x}"),
        ("{x.__class__}", "ant", "an unseen card"),
    ],
)
def test_fields(phrase, value, text):
    assert WORDS.fill(phrase, {"x": value}) == text


def test_missing_phrases_fall_back_on_ids():
    assert WORDS.event("drew", {"seat": "A", "card": "ant"}) == "A draws Ant."
    assert WORDS.event("ate", {"card": "ant"}) == "ate: card Ant"
    labels = [WORDS.choice(choice) for choice in ("bin ant", "bin all", "hop")]
    assert labels == ["Bin Ant", "Bin everything", "hop"]
    assert WORDS.zone("hand B") == "B's hand"


def test_rule_text_has_todays_numbers_and_marks_house_rules():
    rule = WORDS.rule("T1")
    assert (rule.chapter, rule.title, rule.rulings) == ("Play", "Turns", ["**Ruling.** A starts."])
    assert "House rule" not in rule.text
    changed = Words(PHRASES, {"turns": 2}, describe(ToyOptions)).rule("T1").text
    assert changed.startswith("Play 2 turns.")
    assert changed.endswith("**House rule:** Turns = 2 (usually 6).")


def test_unknown_rules_and_languages():
    with pytest.raises(tb.TablebookError, match="no rule 'T9'"):
        WORDS.rule("T9")
    with pytest.raises(tb.TablebookError, match="no language 'fr'"):
        tb.rulebook("dragon", "fr")
