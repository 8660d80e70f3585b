"""The questions and choices that the bots had no rule of thumb for, and how often they came."""

from collections.abc import Iterator

from tablebook_rules.bots.improviser import NEW_CHOICE, NEW_QUESTION
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed, sentences

from ..results.results import Results
from .charts import figure
from .evidence import Evidence
from .parts import Listing, Section


def _counts(study: Results) -> Iterator[tuple[str, str, str]]:
    """Each one's name, how often it came in a game, and for a choice, how often it was taken."""
    labels = {NEW_QUESTION: _("the question “{name}”"), NEW_CHOICE: _("the choice “{name}”")}
    for measure, label in labels.items():
        facts = study.facts[study.facts["measure"] == measure]
        for key, rows in facts.groupby("key", observed=True):
            hits, trials = rows["hits"].sum(), rows["trials"].sum()
            taken = figure(hits / trials) if measure == NEW_CHOICE else ""
            yield label.format(name=key), figure(trials / len(study), False, 1), taken


def _caution() -> str:
    return _(
        "There they looked a little way ahead, which shows a plain gain or loss but no long plan. "
        "People may well use these better."
    )


def in_words(study: Results) -> str:
    """Nothing, if they had a rule of thumb for everything."""
    asked = _("{name} ({times} times a game)")
    offered = _("{name} (offered {times} times a game, and taken {taken} of the time)")
    found = [
        (offered if taken else asked).format(name=name, times=times, taken=taken)
        for name, times, taken in _counts(study)
    ]
    lack = _("The bots had no rule of thumb for {these}.").format(these=listed(found))
    return sentences(lack, _caution()) if found else ""


def sections(evidence: Evidence) -> Iterator[Section]:
    table = Listing([_("What was new"), _("Times a game"), _("Taken")])
    for name, times, taken in _counts(evidence.study):
        table.add(name, times, taken or "–")
    if table.rows:
        names = listed(row.label for row in table.rows)
        lack = _("The bots had no rule of thumb for {these}.").format(these=names)
        title = _("Where the bots had to guess")
        yield Section("guesswork", title, [lack], [], [table], [_caution()], notable=True)
