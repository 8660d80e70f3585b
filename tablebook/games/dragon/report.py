"""The sections that only Dragon-Slaying Hooligans has."""

from tablebook.playtest.report.charts import figure
from tablebook.playtest.report.closer_look import CloserLook, Share
from tablebook.playtest.report.evidence import Evidence
from tablebook.playtest.report.parts import (
    Grid,
    Row,
    Section,
    charted,
    estimates,
    ranked,
    shaded,
    span,
    value_of,
)
from tablebook.playtest.results import stats
from tablebook.playtest.results.results import background_of
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.dragon.observer import LARGE_ARMY

from . import report_alliances

_QUESTIONS = {
    "pact": N_("Pacts"),
    "reroll": N_("Whether to reroll"),
    "discard": N_("What to discard"),
    "attack": N_("Whom to attack"),
    "vote": N_("How to vote"),
    "deploy": N_("Which troops to send"),
    "lead": N_("Which troop to lead"),
    "answer": N_("Which troop answers"),
    "gift": N_("Who gets the wounded"),
    "hunt": N_("Which troop hunts"),
}


def _armies(evidence: Evidence) -> Section | None:
    def size(troops: int) -> str:
        return f"{troops}+" if troops == LARGE_ARMY else str(troops)

    def name(key: str) -> str:
        attacker, defender = (size(int(part)) for part in key.split("v"))
        return _("{attacker} against {defender}").format(attacker=attacker, defender=defender)

    cells = {row.key: row for row in evidence.rates("armies", name)}
    if not cells:
        return None
    sides = {key: tuple(map(int, key.split("v"))) for key in cells}
    attackers, defenders = (sorted({pair[side] for pair in sides.values()}) for side in (0, 1))
    rows = [(size(a), [cells.get(f"{a}v{d}") for d in defenders]) for a in attackers]
    grid = Grid(_("Attacker ↓ Defender →"), [size(d) for d in defenders], rows)
    facts, claims = evidence.facts("armies"), []
    for sign, claim in (
        (1, _("With more troops, the attacker wins {share} of battles ({span}, n = {n}).")),
        (0, _("With equal armies, the attacker wins {share} ({span}, n = {n}).")),
        (-1, _("With fewer troops, the attacker wins {share} ({span}, n = {n}).")),
    ):
        # Two large armies are counted together, so which was the larger is not known.
        keys = [
            key
            for key, (a, d) in sides.items()
            if (a > d) - (a < d) == sign and min(a, d) < LARGE_ARMY
        ]
        if keys:
            battles = facts[facts["key"].isin(keys)]
            trials = evidence.per_game(battles, "trials")
            won = stats.rate(evidence.per_game(battles, "hits"), trials)
            n = f"{int(trials.sum()):,}"
            claims.append(claim.format(share=figure(won.value), span=span(won), n=n))
    note = _(
        "Each cell shows how often the attacker wins, its 95% interval and the number of battles. "
        "Orange favours the attacker and blue the defender; a pale cell is even or in doubt. "
        "A draw is not a win. The sentence above leaves out battles in which both sides send "
        "{large} or more."
    ).format(large=LARGE_ARMY)
    title = _("Wins by army size")
    return Section("armies", title, [sentences(*claims)], grid=shaded(grid, 0.5), notes=[note])


def _dead_votes(evidence: Evidence) -> Section | None:
    rows: list[Row] = evidence.rates("dead_swing", lambda _key: _("The dead swing the vote"))
    if not rows:
        return None
    table = estimates("", _("Share of votes"), _("Votes"), rows)
    sentence = _(
        "When a dead player has a say, {share} of votes would have had another leader, "
        "or none, without the dead."
    ).format(share=figure(value_of(rows[0])))
    note = ""
    if "heuristic" in evidence.study.bots:
        note = _(
            "A dead sensible bot mostly backs the underdog. That is our modelling choice, "
            "not a rule of the game, and this figure depends on it."
        )
    title = _("Votes of the dead")
    return charted("dead-votes", title, sentence, table, note)


def _new_troops(evidence: Evidence) -> Section | None:
    rows = evidence.rates("duels", evidence.words.name)
    if not rows:
        return None
    own = background_of(evidence.study).own_cards
    claims = [
        _("{troop} wins {share} of its duels.").format(troop=row.label, share=figure(value_of(row)))
        for row in rows
        if row.key in own
    ]
    table = estimates(_("Troops"), _("Share of duels won"), _("Duels"), ranked(rows))
    note = _(
        "The standard troops are there to compare with. A tie is not a win. Players choose which "
        "troops to send, so a weak one may fight only the duels that suit it."
    )
    sentence = sentences(*claims) or _("No new troop fought a duel.")
    return charted("new-troops", _("New troops"), sentence, table, note)


def _new_locations(evidence: Evidence) -> Section | None:
    rows = evidence.rates("visits", evidence.words.name)
    if not rows:
        return None
    claim = _("{share} of moves end at the {place}.")
    claims = [claim.format(share=figure(value_of(row)), place=row.label) for row in rows]
    table = estimates(_("Locations"), _("Share of moves"), _("Moves"), rows)
    return charted("new-locations", _("New locations"), sentences(*claims), table)


REPORT = CloserLook(
    sections=(_new_troops, _new_locations, _armies, _dead_votes, *report_alliances.SECTIONS),
    lead=N_("The leader is the player with the most life."),
    held=N_("Each row is the win rate of the players who had that card in their opening hand."),
    questions=_QUESTIONS,
    shares={
        "attacker_wins": Share(N_("Battles won by the attacker"), "armies"),
        "dead_swing": Share(N_("Votes swung by the dead"), "dead_swing"),
    },
)
