"""Playing a study's games afresh with another kind of player, to check what it found."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from tablebook_rules.bots import bot_name, make_bot
from tablebook_rules.bots.tempers import PACTS, idle_negotiators
from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.summaries import Plan
from tablebook_widgets.table.seating import HUMAN, players_of

from ..report import winning
from ..report.evidence import Evidence
from ..report.opinion import MOST_FINDINGS, UNMEASURED, Claims, Finding, Hearing, SecondOpinion
from ..results import stats
from ..results.results import Results, background_of
from . import interrupts, playing

# By whether the bot is quick: the fewest and most games, between which it follows the first study.
_GAMES = {True: (200, 500), False: (40, 40)}
# Far from the seeds that people choose, and that pilots and confirmations use.
_FRESH = 1 << 20


class WinClaims(Claims):
    """Who wins clearly more or less than the fair share, by seat and by each trait."""

    def __init__(self, study: Results) -> None:
        self.studies, self._words = [study], background_of(study).words
        found: list[Finding] = []
        for by in ["seat", *study.traits] if len(study) else []:
            gaps = winning.gaps(Evidence(study), by)
            real = stats.holm([gap.p for gap in gaps.values()])
            pairs = zip(gaps.items(), real, strict=True)
            found += [Finding(f"wins_by_{by}", key, gap.value) for (key, gap), ok in pairs if ok]
        self.findings = sorted(found, key=lambda each: -abs(each.gap))[:MOST_FINDINGS]

    def claim(self, finding: Finding) -> str:
        more, less = (
            _("{name} wins more than the fair share"),
            _("{name} wins less than the fair share"),
        )
        name = winning.label(self._words, _by(finding), finding.key)
        return (more if finding.gap > 0 else less).format(name=name)

    def measured_in(self, studies: Sequence[Results]) -> list[stats.Estimate]:
        evidence, known = Evidence(studies[0]), {"seat", *studies[0].traits}
        gaps = {by: winning.gaps(evidence, by) for by in known & {*map(_by, self.findings)}}
        return [gaps.get(_by(each), {}).get(each.key, UNMEASURED) for each in self.findings]


def _by(finding: Finding) -> str:
    return finding.measure.removeprefix("wins_by_")


def other_players(studies: Sequence[Results]) -> list[str]:
    """The kinds of bot that did not play these: the quick first, and of those the random last."""
    rules, seated = background_of(studies[0]).rules, {b for study in studies for b in study.bots}
    names = [name for name in players_of(rules) if name not in (HUMAN, *seated)] if rules else []
    return sorted(names, key=lambda name: (not playing.is_quick(name), name == "random"))


@interrupts.guarded()
def second_opinion(
    claims: Claims,
    bot: str | Bot | None,
    games: int | None,
    jobs: int,
    progress: playing.Progress,
    stop: Event | None,
) -> SecondOpinion:
    """The findings were picked out of the first games, so only other seeds can test them."""
    first, words = claims.studies, background_of(claims.studies[-1]).words
    plans = [background_of(study).playable() for study in first]
    rules = plans[0].start().rules
    if bot is None and not (bot := next(iter(other_players(first)), None)):
        raise TablebookError(_("Every kind of bot has played these games. Name one to ask."))
    make_bot(bot, rules)
    name = bot_name(bot)
    fewest, most = _GAMES[playing.is_quick(name)]
    usual = playing.study_size(min(max(len(first[0]), fewest), most))
    count, jobs = playing.checked_size(usual if games is None else games, jobs)
    # If only one side has pacts, they are what is being compared.
    needs = [PACTS] if all(idle_negotiators([name], plan.options) for plan in plans) else []
    again = [_afresh(plan, bot, plans[0].seed ^ _FRESH, needs) for plan in plans]
    studies: Sequence[Results] = []
    if claims.findings:
        with playing.reporter(progress, count * len(again)) as report:
            studies = playing.play_studies(type(first[0]), again, count, jobs, report, stop)
    return SecondOpinion(claims, Hearing(name, studies, needs, words))


def _afresh(plan: Plan, bot: str | Bot, seed: int, switches: Sequence[str]) -> Plan:
    options = {**plan.options, **dict.fromkeys(switches, True)}
    return replace(plan, bots=(bot,), rotate=True, seed=seed, options=options)
