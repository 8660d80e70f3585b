"""The rulebook: M1 to M22 from the text folder, and then an entry made from each card."""

from inspect import unwrap

from tablebook_rules.engine.authoring.code import names_in
from tablebook_rules.engine.authoring.own_cards import entry, numbers
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.rulebook import packaged

from ..cards.hooks import Definition, Neutral
from ..cards.packing import Cards
from ..rules.catalogue import groups_of

_read = packaged(__package__)

_TEAMS = N_(
    "A team wins together, its fallen included, whatever their identities. A thrall counts for its "
    "master's team. You may still attack a team-mate. Unless this card gives another goal, the "
    "last team standing wins. A single team of everyone wins when the last hostile neutral piece "
    "falls, and loses if all its players die."
)
_NEUTRALS = (
    N_(
        "A neutral piece blocks its square and shots, and is attacked as a player is. It strikes "
        "back in a melee. When it is the faster, it fights on only if it is hostile. It holds no "
        "items, takes no part in votes or trades, and leaves no corpse."
    ),
    N_(
        "Neutral pieces act after each round, in the order in which they came. They move up to "
        "their speed with no roll, and the last step is their heading."
    ),
)
_HUNTS = N_(
    "It is hostile. It goes towards the nearest player, and then attacks one who is next to it: "
    "the one with the least HP, or the first in the turn order among equals."
)


def rulebook(cards: Cards, language: str) -> str:
    return f"{_read(language)}\n\n{entries(cards)}"


def entries(cards: Cards) -> str:
    parts = []
    for group, title in groups_of(cards).items():
        parts += [f"# {_(title)}", *[_entry(card) for card in cards if card.group == group]]
    return "\n\n".join(parts)


def _entry(card: type[Definition]) -> str:
    """Its first paragraph is the card's effect."""
    title = getattr(card, "title", "")
    name = _("{name}, {title}").format(name=_(card.name), title=_(title)) if title else _(card.name)
    if card.blank:
        blank = _("**Blank:** The designer gave this a name and no more. It stays out of play.")
        return f"## {card.id} {name}\n\n> {blank}"
    return entry(card, name, _facts(card), map(_, _rulings(card)), numbers(card))


def forms_teams(card: type[Definition]) -> bool:
    methods = (part for kind in card.__mro__ for part in vars(kind).values())
    return bool(card.author) and "form_teams" in names_in(methods)


def _rulings(card: type[Definition]) -> list[str]:
    """The draft has neither teams nor neutral pieces, so their rules go with the cards."""
    rulings = [card.ruling] if card.ruling else []
    if forms_teams(card):
        rulings.append(_TEAMS)
    if issubclass(card, Neutral):
        rulings += _NEUTRALS
        rulings += [_HUNTS] if card.hostile and unwrap(card.act) is Neutral.act else []
    return rulings


def _facts(card: type[Definition]) -> str:
    match card.group:
        case "characters" | "neutrals":
            return _("Attack {attack} · speed {speed} · HP {hp}")
        case "identities":
            return _("Bonuses: attack {attack:signed} · speed {speed:signed} · max HP {hp:signed}")
        case "items" if getattr(card, "one_use", False):
            return _("Weight {weight} · one use")
        case "items":
            return _("Weight {weight}")
        case "encounters":
            return _("Compulsory") if getattr(card, "compulsory", False) else ""
    return _("Timeline {slot}").format(slot="-".join(map(str, getattr(card, "slot", ()))))
