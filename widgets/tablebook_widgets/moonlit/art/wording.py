"""What is printed on a card, wherever it is shown."""

from tablebook_rules.engine.language import N_
from tablebook_rules.engine.words import Words

STAT_NAMES = {"attack": N_("Attack"), "speed": N_("Speed"), "hp": N_("HP")}
# An identity's HP is a bonus to the maximum.
BONUS_NAMES = STAT_NAMES | {"hp": N_("Max HP")}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def effect_of(card: str, words: Words) -> str:
    """What a card does: the first paragraph of its rule."""
    rule = words.rules.get(card)
    return " ".join(rule.text.partition("\n\n")[0].split()) if rule else ""


def title_of(card: str, words: Words) -> str:
    """A character's second name, such as Crimson Lady. Other cards have none."""
    key = f"title-{card}"
    return "" if (title := words.name(key)) == key else title
