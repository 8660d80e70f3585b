"""Checks that nothing a viewer is shown depends on what they may not know."""

from typing import Any

from tablebook_rules.engine.core.declared import pieces_on, still_possible
from tablebook_rules.engine.core.seats import EYES, SPECTATOR
from tablebook_rules.engine.play.game import Game, begin, history_of, perform, rules_of, table_of
from tablebook_rules.engine.play.run import OtherSecrets
from tablebook_rules.engine.text.language import _

from .trial import Trial, latest_events, require_same

_ONWARD = 25
_SWAPS = 8


def twin_of(game: Game, viewer: str, seed: int) -> Game:
    """A game that differs from this one only in what the viewer cannot see."""
    twin = game.copy()
    perform(twin, OtherSecrets(viewer, seed))
    return twin


def check_twins(game: Game, viewer: str, trial: Trial) -> int:
    """Play twins on until the viewer is entitled to tell them apart. Returns the steps made."""
    one, other = game.copy(), twin_of(game, viewer, trial.fresh_seed())
    fault = _("{viewer} can tell apart two games that differ only in secrets.")
    probes = trial.probes()
    require_same(_shown(one, viewer, probes), _shown(other, viewer, probes), fault, viewer=viewer)
    fault = _("After {played}, {viewer} can tell apart two games that differ only in secrets.")
    played: list[str] = []
    while len(played) < _ONWARD and one.question and other.question:
        if one.question.seat != other.question.seat or not (common := _same_moves(one, other)):
            break
        other_answers = table_of(one).sealed != table_of(other).sealed
        played.append(trial.rng.choice(list(common)))
        one.play(played[-1])
        other.play(common[played[-1]])
        if _known(one, viewer) != _known(other, viewer):
            break
        first, second = (
            _shown(twin, viewer, probes[:3]) | {"events": latest_events(twin, viewer)}
            for twin in (one, other)
        )
        if first != second and (other_answers or _may_reveal(one) or _may_reveal(other)):
            break
        require_same(first, second, fault, viewer=viewer, played=played)
    return len(played)


def _same_moves(one: Game, other: Game) -> dict[str, str]:
    """Each choice in one twin, with the choice in the other that looks the same from outside.

    A player names their own card by its face, but others see only which card they reach for.
    """
    assert one.question is not None
    assert other.question is not None
    mine, theirs = _held(one, one.question.actor), _held(other, one.question.actor)
    face_at = {places: face for face, places in theirs.items()}
    moves = {}
    for choice in one.question.choices:
        words = [
            face_at.get(mine.get(word, ()), "?") if word in mine or word in theirs else word
            for word in choice.split(" ")
        ]
        if (same := " ".join(words)) in other.question.choices:
            moves[choice] = same
    return moves


def _held(game: Game, seat: str | None) -> dict[str, tuple[int, ...]]:
    """Where each face lies among a seat's own cards."""
    cards = [card for zone in table_of(game).zones.values() if zone.owner == seat for card in zone]
    places: dict[str, tuple[int, ...]] = {}
    for place, card in enumerate(cards):
        places[card.face] = (*places.get(card.face, ()), place)
    return places


def check_deal(game: Game, trial: Trial) -> None:
    """Set up again with two shuffled cards swapped: only those who see either may notice."""
    outcomes = history_of(game).head.outcomes
    for place, outcome in enumerate(outcomes):
        if not isinstance(outcome, dict) or len(outcome.get("shuffle", ())) < 2:
            continue
        for _swap in range(_SWAPS):
            order = outcome["shuffle"][:]
            a, b = trial.rng.sample(range(len(order)), 2)
            order[a], order[b] = order[b], order[a]
            swapped = [*outcomes[:place], {"shuffle": order}, *outcomes[place + 1 :]]
            _compare_deals(game, begin(trial.start, recorded=swapped))


def _compare_deals(one: Game, other: Game) -> None:
    faces = [
        ([card.face for card in table.cards()], {p.name: p.kind for p in pieces_on(table)})
        for table in map(table_of, (one, other))
    ]
    if faces[0] == faces[1] or _reveals(one) or _reveals(other):
        return
    for viewer in (*one.seats, SPECTATOR):
        if _known(one, viewer) == _known(other, viewer):
            first, second = (
                _shown(game, viewer, []) | {"events": latest_events(game, viewer)}
                for game in (one, other)
            )
            fault = _("{viewer} can tell apart two deals of unseen cards.")
            require_same(first, second, fault, viewer=viewer)


def play_sealed(game: Game, choice: str) -> None:
    """Play a sealed answer. Until all are in, others see nothing change but their own question."""
    assert game.question is not None
    answers = table_of(game).sealed
    others = [viewer for viewer in (*game.seats, SPECTATOR) if viewer != game.question.seat]
    before = {viewer: game.view(viewer).to_dict() for viewer in others}
    game.play(choice)
    if game.question is None or not game.question.sealed or table_of(game).sealed is not answers:
        return
    for viewer, was in before.items():
        now = game.view(viewer).to_dict()
        if viewer == game.question.seat:
            now["question"] = was["question"]
        require_same(was, now, _("A sealed answer changed {viewer}'s view."), viewer=viewer)
        fault = _("A sealed answer told {viewer} something.")
        require_same([], latest_events(game, viewer), fault, viewer=viewer)


def _shown(game: Game, viewer: str, probes: list[str]) -> dict[str, Any]:
    shown: dict[str, Any] = {"view": game.view(viewer).to_dict()}
    if game.question is not None and game.question.seat == viewer:
        shown["errors"] = {choice: str(game.why_not(choice)) for choice in probes}
    return shown


def _known(game: Game, viewer: str) -> list[list[Any]]:
    """Read from the cards and secrets, and not from views or events, which are on trial."""
    eyes, table = EYES[viewer], table_of(game)
    faces = [[card.face for card in zone if card.known & eyes] for zone in table.zones.values()]
    kinds = sorted((piece.name, piece.seen(eyes)) for piece in pieces_on(table))
    return [*faces, kinds, *still_possible(table, eyes)]


def _reveals(game: Game) -> bool:
    kinds = rules_of(game).revealing_events
    return game.question is None or any(e.kind in kinds for e in history_of(game).head.events)


def _may_reveal(game: Game) -> bool:
    # A card may be shown and shuffled away in one step, which leaves no mark on it.
    outcomes = history_of(game).head.outcomes
    return _reveals(game) or any(isinstance(o, dict) and "shuffle" in o for o in outcomes)
