"""What is printed on a card, wherever it is shown."""

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words, signed
from tablebook_rules.games.moonlit.rules.view_parts import Printed, Stat

STAT_NAMES: dict[Stat, str] = {"attack": N_("Attack"), "speed": N_("Speed"), "hp": N_("HP")}
# An identity's HP is a bonus to the maximum.
BONUS_NAMES: dict[Stat, str] = {**STAT_NAMES, "hp": N_("Max HP")}
_MARKS = {"one_use": N_("One use"), "compulsory": N_("Compulsory"), "has_goal": N_("Has a goal")}


def effect_of(card: str, words: Words) -> str:
    """What a card does: the first paragraph of its rule."""
    rule = words.rules.get(card)
    return " ".join(rule.text.partition("\n\n")[0].split()) if rule else ""


def title_of(card: str, words: Words) -> str:
    """A character's second name, such as Crimson Lady. Other cards have none."""
    key = f"title-{card}"
    return "" if (title := words.name(key)) == key else title


def marks_of(facts: Printed) -> list[str]:
    return [_(label) for mark, label in _MARKS.items() if facts.get(mark)]


def chips_of(facts: Printed) -> list[tuple[str, str, str]]:
    """Each number on a card: its stat, its value and its label."""
    match facts["group"]:
        case "characters" | "neutrals":
            return [(stat, str(facts[stat]), _(label)) for stat, label in STAT_NAMES.items()]
        case "identities":
            return [(s, signed(facts[s]), _(name)) for s, name in BONUS_NAMES.items() if facts[s]]
        case "items":
            return [("weight", str(facts["weight"]), _("Weight"))]
    return []
