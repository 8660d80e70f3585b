"""How each card goes with winning."""

from math import sqrt

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.summaries import HELD

from .charts import figure
from .evidence import ENOUGH_GAMES, Evidence, luck, mark
from .parts import Row, Section, dots, estimates, quoted, ranked, value_of

_USUAL = N_("Each row is the win rate of the players who had that card at some point in a game.")
_MOST_NAMED, _ENDS = 5, 6


def section(evidence: Evidence, meaning: str) -> Section | None:
    """`meaning` says what it is to have had a card, if the game has its own way."""
    rows, facts = ranked(evidence.rates(HELD, evidence.words.name)), evidence.facts(HELD)
    if len(rows) < 2:
        return None
    # Winners often see more cards of every kind, so the fair share would flatter them all.
    whole = evidence.per_game(facts, "hits"), evidence.per_game(facts, "trials")
    usual = float(whole[0].sum() / whole[1].sum())
    spread = sqrt(usual * (1 - usual))
    chances = {
        key: luck(evidence.per_game(its, "hits"), evidence.per_game(its, "trials"), *whole, spread)
        for key, its in facts.groupby("key", observed=True)
    }
    marked = mark(rows, [chances[row.key] for row in rows])
    table = estimates(_("Card"), _("Wins"), _("Players who had it"), rows)
    if len(rows) > 3 * _ENDS:
        # Both ends of the ranking matter, and the middle can wait.
        table.rows = [*rows[:_ENDS], *rows[-_ENDS:], *rows[_ENDS:-_ENDS]]
        table.fold(_("These are the highest and the lowest. Show those between"), 2 * _ENDS)
    picture = dots(table, usual, _("Average {figure}").format(figure=figure(usual)))
    warning = _(
        "These figures show correlation, not cause: a card may go with winning because those "
        "who are ahead get it, or because good players pick it. To see what it does, change it "
        "and compare."
    )
    verdict = _verdict(marked, usual, len(evidence.games))
    title, note = _("Cards and winning"), _(meaning or _USUAL)
    return Section("cards-held", title, [sentences(verdict, warning)], [picture], [table], [note])


def _verdict(marked: list[Row], usual: float, games: int) -> str:
    if games < ENOUGH_GAMES:
        return _("There are too few games to tell a real difference from luck.")
    above = [row for row in marked if value_of(row) > usual]
    below = [row for row in marked[::-1] if value_of(row) < usual]
    claims = [
        claim.format(names=quoted(group[:_MOST_NAMED]))
        for claim, group in (
            (_("These go with winning most clearly: {names}."), above),
            (_("These go with losing most clearly: {names}."), below),
        )
        if group
    ]
    return sentences(*claims) or _("No card goes with winning clearly more than the others.")
