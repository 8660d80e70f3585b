"""How often each of a designer's own cards was on offer and used: what its figures rest on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablebook_rules.bots.improviser import NEW_CARD
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed, sentences

from ..results.results import Results, background_of
from .charts import figure
from .evidence import ENOUGH_GAMES, Evidence
from .parts import Listing, Section


class _Usage(NamedTuple):
    """`offered` and `used` count turns. `games` are those in which it was used or took effect."""

    card: str
    name: str
    offered: int
    used: int
    games: int


def _usages(study: Results) -> Iterator[_Usage]:
    background = background_of(study)
    for card in background.own_cards:
        facts = study.facts[study.facts["key"] == card]
        offers = facts[facts["measure"] == NEW_CARD]
        effects = offers if len(offers) else facts[facts["measure"].isin(("card", "rule"))]
        games = set(effects["game"][effects["hits"] > 0])
        # A card with only stats is in play for whoever has it.
        for trait in study.traits if offers.empty else ():
            games |= set(study.seats["game"][study.seats[trait] == card])
        turns = int(offers["trials"].sum()), int(offers["hits"].sum())
        yield _Usage(card, background.words.name(card), *turns, len(games))


def _warnings(usages: Sequence[_Usage]) -> list[str]:
    groups = {
        _("Never came into play, so these games say nothing of it: {names}."): [
            each.name for each in usages if not each.offered and not each.games
        ],
        _("On offer but never used, so no figure here shows what using it does: {names}."): [
            each.name for each in usages if each.offered and not each.used
        ],
        _("Used or in play in fewer than {enough} games, which is too few to judge by: {names}."): [
            each.name for each in usages if 0 < each.games < ENOUGH_GAMES
        ],
    }
    return [
        text.format(names=listed(names), enough=ENOUGH_GAMES)
        for text, names in groups.items()
        if names
    ]


def in_words(studies: Sequence[Results]) -> str:
    """The warnings for cards that none of these studies saw enough of."""
    most: dict[str, _Usage] = {}
    for study in filter(len, studies):
        for each in _usages(study):
            most[each.card] = max(
                each, most.get(each.card, each), key=lambda u: (u.games, u.offered)
            )
    return sentences(*_warnings(list(most.values())))


def sections(evidence: Evidence) -> Iterator[Section]:
    if not (usages := list(_usages(evidence.study))):
        return
    head = [_("Card"), _("Turns on offer"), _("Turns used"), _("Games in play")]
    table, offers = Listing(head, layout="wfff"), evidence.facts(NEW_CARD)
    for each in usages:
        turns = ["–", "–"]
        if each.offered:
            turns = [f"{each.offered:,}", f"{each.used:,}\n({figure(each.used / each.offered)})"]
        link = evidence.example(offers[offers["key"] == each.card])
        table.add(each.name, *turns, f"{each.games:,}", link=link)
    warnings = _warnings(usages)
    fine = _("Each new card was used, or in play, in {enough} games or more.")
    note = _(
        "Bots try a new card in their heads, and use it if they see it help. They miss long plans, "
        "so people may do better. A dash means that no offer was counted: the card needs no "
        "choice, or never came up, or these bots keep no count."
    )
    lead = sentences(*warnings) or fine.format(enough=ENOUGH_GAMES)
    title = _("How the new cards were used")
    yield Section("new-cards", title, [lead], [], [table], [note], notable=bool(warnings))
