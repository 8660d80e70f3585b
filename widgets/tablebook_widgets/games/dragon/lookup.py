"""The troop cards, as look-up lists them."""

from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.rulebook import Rule
from tablebook_rules.games.dragon.cards.troops import HERMIT, troop
from tablebook_widgets.learn.lookup.extras import Extras, Prepared


def _troops(kit: Kit) -> dict[str, Rule]:
    """The standard cards have no text of their own, so each shows the rules that it fights by."""
    book, entries = kit.words.rules, {}
    for face in kit.box.counts:
        if face in book:
            continue
        kind, value = troop(face)
        cited = ["D7"] if face == HERMIT else ["D5", "D6", "D16" if value is None else "D17"]
        rules = [book[rule] for rule in cited]
        text = "\n\n".join(f"#### {rule.heading}\n\n{rule.text}" for rule in rules)
        was = "\n\n".join(f"#### {r.heading}\n\n{r.original}" for r in rules if r.original)
        for card in (face,) if value is None else (kind, face):
            entries[card] = Rule(card, kit.words.name(card), _("Troop cards"), text, was)
    return entries


_TRUCE = Prepared(
    {"seats": {"A": {"location": 2}, "B": {"location": 5}, "C": {"location": 9}}},
    ("offer truce B", "wait", "wait"),
    options={"pacts": True},
)
EXTRAS = Extras(cards=_troops, prepared={"D24": _TRUCE})
