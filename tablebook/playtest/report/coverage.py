"""How often each rule and card comes into play, and which never do."""

from collections.abc import Iterator

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed, sentences

from .charts import figure
from .evidence import Evidence
from .parts import Section, dots, ranked, shares_of_games, value_of


def sections(evidence: Evidence) -> Iterator[Section]:
    headings = {
        "rule": (_("Rules in play"), _("Rule"), _("Show all {count} rules")),
        "card": (_("Cards in play"), _("Card"), _("Show all {count} cards")),
    }
    for measure, (title, subject, unfold) in headings.items():
        rows = ranked(evidence.frequencies(measure, evidence.name))[::-1]
        if not rows:
            continue
        never = [row for row in rows if value_of(row) == 0]
        table = shares_of_games(subject, rows)
        if never:
            sentence = _("{seen} of {count} came into play. Never seen: {names}.").format(
                seen=len(rows) - len(never),
                count=len(rows),
                names=listed(sorted(row.label for row in never)),
            )
        elif value_of(rows[0]) == 1:
            sentence = _("All {count} came into play in every game.").format(count=len(rows))
        else:
            sentence = _(
                "All {count} came into play. The rarest here, {name}, did in {share} of games."
            )
            share = figure(value_of(rows[0]))
            sentence = sentence.format(count=len(rows), name=rows[0].label, share=share)
        note = _("The rarest come first.")
        if never:
            why = _("Never seen may mean rare, switched off, or of no use to these bots.")
            note = sentences(note, why)
        table.fold(unfold)
        picture = dots(table)
        yield Section(measure, title, [sentence], [picture], [table], [note], notable=bool(never))
