"""The questions and choices that the bots had no rule of thumb for, and how often they came."""

from collections.abc import Iterator, Sequence

from tablebook_rules.bots.improviser import NEW_CHOICE, NEW_QUESTION
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed, sentences

from ..results.results import Results
from .charts import figure
from .evidence import Evidence
from .parts import Listing, Section


def _counts(studies: Sequence[Results]) -> Iterator[tuple[str, str, str]]:
    """Each one's name, how often it came in a game of the studies that had it, and was taken."""
    labels = {NEW_QUESTION: _("the question “{name}”"), NEW_CHOICE: _("the choice “{name}”")}
    for measure, label in labels.items():
        sums: dict[str, list[tuple[int, int, int]]] = {}
        for study in studies:
            facts = study.facts[study.facts["measure"] == measure]
            for key, rows in facts.groupby("key", observed=True):
                found = rows["hits"].sum(), rows["trials"].sum(), len(study)
                sums.setdefault(str(key), []).append(found)
        for name, parts in sorted(sums.items()):
            hits, trials, games = map(sum, zip(*parts, strict=True))
            taken = figure(hits / trials) if measure == NEW_CHOICE else ""
            yield label.format(name=name), figure(trials / games, False, 1), taken


def _caution() -> str:
    return _(
        "There they looked a little way ahead, which shows a plain gain or loss but no long plan. "
        "People may well use these better."
    )


def in_words(studies: Sequence[Results]) -> str:
    """Nothing, if they had a rule of thumb for everything."""
    asked = _("{name} ({times} times a game)")
    offered = _("{name} (offered {times} times a game, and taken {taken} of the time)")
    found = [
        (offered if taken else asked).format(name=name, times=times, taken=taken)
        for name, times, taken in _counts(studies)
    ]
    lack = _("The bots had no rule of thumb for {these}.").format(these=listed(found))
    return sentences(lack, _caution()) if found else ""


def sections(evidence: Evidence) -> Iterator[Section]:
    table = Listing([_("What was new"), _("Times a game")])
    offered = _("{times}, and taken {taken} of the time")
    for name, times, taken in _counts([evidence.study]):
        table.add(name, offered.format(times=times, taken=taken) if taken else times)
    if table.rows:
        names = listed(row.label for row in table.rows)
        lack = _("The bots had no rule of thumb for {these}.").format(these=names)
        title = _("Where the bots had to guess")
        yield Section("guesswork", title, [lack], [], [table], [_caution()], notable=True)
