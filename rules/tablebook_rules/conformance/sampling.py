"""Checks on samples: true to the view, and to nothing else."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice

from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.bots.random_bot import RandomBot
from tablebook_rules.engine.core.seats import EYES, REFEREE
from tablebook_rules.engine.play.game import Game, table_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

from .play import check_cards, check_question
from .secrecy import twin_of
from .trial import Broken, Trial, every_view, require, require_same

STEP_LIMIT = 200_000

# Pairs of samples that must agree on a zone before that is taken for more than luck.
_ENOUGH = 20


@dataclass
class Variety:
    """For each kind of zone, whether samples ever differ in its unseen cards."""

    chances: Counter[str] = field(default_factory=Counter)
    varied: set[str] = field(default_factory=set)
    faces: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def note(self, one: Game, other: Game, viewer: str) -> None:
        eyes = EYES[viewer]
        unseen = [
            {
                name: [card.face for card in zone if not card.known & eyes]
                for name, zone in table_of(game).zones.items()
            }
            for game in (one, other)
        ]
        if len({face for faces in unseen[0].values() for face in faces}) < 2:
            return
        kinds = set()
        for name, zone in table_of(one).zones.items():
            if unseen[0][name]:
                kinds.add(zone.kind)
                self.faces[zone.kind].update(unseen[0][name])
            if unseen[0][name] != unseen[1].get(name):
                self.varied.add(zone.kind)
        self.chances.update(kinds)

    def check(self) -> None:
        for kind, count in sorted(self.chances.items()):
            if count >= _ENOUGH and kind not in self.varied and len(self.faces[kind]) > 1:
                fault = _("In {count} pairs of samples, the unseen {kind!r} never differed.")
                raise Broken(fault.format(count=count, kind=kind))


def check_sample(game: Game, viewer: str, trial: Trial, variety: Variety) -> None:
    seed, view = trial.fresh_seed(), game.view(viewer)
    sample = game.sample(viewer, seed)
    dealt = every_view(sample)
    fault = _("A sample changes {viewer}'s view.")
    require_same(view.to_dict(), dealt[viewer], fault, viewer=viewer)
    fault = _("A sample changes {viewer}'s events.")
    require_same(game.events(viewer), sample.events(viewer), fault, viewer=viewer)
    check_cards(sample)
    check_question(sample)
    require_same(dealt, every_view(sample.copy()), _("A copy of a sample differs."))
    require_same(dealt, every_view(view.sample(seed)), _("A view's sample is not the game's."))
    variety.note(sample, view.sample(seed + 1), viewer)
    from_twin = twin_of(game, viewer, trial.fresh_seed()).sample(viewer, seed)
    fault = _("{viewer}'s sample depends on the true secrets.")
    require_same(dealt[REFEREE], from_twin.view(REFEREE).to_dict(), fault, viewer=viewer)
    if sample.question is not None:
        sample.play(trial.rng.choice(sample.question.choices))
        sample.undo()
        require_same(dealt, every_view(sample), _("Undo in a sample gives another position."))
    try:
        sample.undo()
    except TablebookError:
        return
    raise Broken(_("A sample can be undone past its start."))


def check_sample_ends(game: Game, viewer: str, trial: Trial) -> None:
    sample = game.view(viewer).sample(trial.fresh_seed())
    bots = dict.fromkeys(sample.seats, RandomBot())
    for choice in islice(bot_choices(sample, bots, lambda _seat: trial.rng), STEP_LIMIT):
        sample.play(choice)
    fault = _("A sample is not over after {limit:,} choices.")
    require(sample.question is None, fault, limit=STEP_LIMIT)
    check_cards(sample)
