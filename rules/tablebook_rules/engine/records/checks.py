"""Running a saved game's choices and chance under today's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..core.changes import Change, differences
from ..core.events import read_event
from ..core.options import describe, flatten
from ..core.seats import REFEREE
from ..play.game import Game, begin, history_of, perform, rules_of, start_of
from ..play.history import Occasion
from ..play.rules import Rules, variant_of
from ..play.run import Edit, Repeat
from ..play.start import checked_start
from ..play.upcalls import hooks
from ..text.errors import BadPosition, TablebookError
from ..text.language import _
from ..text.variant import Variant
from .recorder import Recorder, header_for
from .savefile import heading_in
from .tree import Line, Tree, content_in


@dataclass(frozen=True)
class Difference:
    """The first step at which a saved game goes another way, and how."""

    step: int
    text: str

    def __str__(self) -> str:
        return _("Step {step}: {text}").format(step=self.step, text=self.text)


def first_difference(
    tree: Tree, rules: Rules[Any], ids: list[int], options: Mapping[str, Any]
) -> Difference | None:
    rules.kit(options)
    for step, (game, fault) in enumerate(_rerun(tree, rules, ids, options)):
        if fault := fault or _state_fault(game, tree.state(ids[step], REFEREE)):
            return Difference(step, fault)
    return None


def branch_off(tree: Tree, rules: Rules[Any], ids: list[int]) -> Game:
    for step, (game, fault) in enumerate(_rerun(tree, rules, ids, {})):
        if not fault and step == len(ids) - 1:
            fault = _state_fault(game, tree.state(ids[step], REFEREE))
        if fault:
            text = _(
                "This game can be replayed but not played on, because today's rules play it "
                "differently. {difference}"
            )
            if variant := variant_of(rules):
                text = _(
                    "This game can be replayed but not played on, because {variant}, as its code "
                    "is now, plays it differently. {difference}"
                )
            name = variant and variant.class_name
            raise TablebookError(text.format(difference=Difference(step, fault), variant=name))
    history = history_of(game)
    steps = history.unwritten
    history.recorder = Recorder(tree.copy(), dict(zip(steps, ids, strict=True)), len(tree.notes))
    notes = tuple((steps[step], content_in(line)) for step, line in tree.placed(ids))
    history.occasion = Occasion(heading_in(tree.header), notes)
    if variant_of(rules):
        history.recorder.tree.header = header_for(start_of(game), tree.header)
    history.unwritten = [history.head]
    history.bots = dict(tree.header["bots"])
    return game


def change_of_rules(saved: Variant | None, rules: Rules[Any]) -> str:
    """What to tell someone who plays on by other rules than the game was saved with."""
    given = variant_of(rules)
    # A subclass of one's own game was no variant when version 1 files were written.
    if given is None or (saved is None and not rules.built_in):
        return ""
    if saved and saved.class_name == given.class_name:
        text = _(
            "The code of {now} has changed since this game was saved, or Python's version has. "
            "The game so far went the same way, and goes on by today's code."
        )
        return "" if saved.code == given.code else text.format(now=given.class_name)
    text = _("This game was played under {then}. It went the same way, and goes on under {now}.")
    return text.format(then=saved.credit if saved else _("the standard rules"), now=given.credit)


def _saved_options(header: Line, rules: Rules[Any]) -> dict[str, Any]:
    """Under another variant than the file's, that variant's own defaults hold."""
    saved, given = flatten(header["options"]), variant_of(rules)
    if given is None:
        return saved
    known, usual = describe(rules.options), describe(hooks["standard"](rules).options)
    if given.class_name != (header.get("variant") or {}).get("class_name"):
        known = {n: o for n, o in known.items() if n in usual and o.default == usual[n].default}
    return {name: value for name, value in saved.items() if name in known}


def _rerun(
    tree: Tree, rules: Rules[Any], ids: list[int], options: Mapping[str, Any]
) -> Iterator[tuple[Game, str | None]]:
    """The game after each step, and how that step differed. Stop at the first that did."""
    header = tree.header
    changed = _saved_options(header, rules) | flatten(options)
    start = checked_start(
        rules, header["players"], header["seed"], changed, header["position"], header["dice"]
    )
    first, *rest = (tree.lines[line_id] for line_id in ids)
    game = begin(start, recorded=first["chance"])
    yield game, _event_fault(game, first)
    for line in rest:
        if line["kind"] == "edit" and game.question is not None:
            try:
                perform(game, Edit(str(line["choice"]), line["chance"]))
            except BadPosition as error:
                yield game, str(error)
            yield game, _event_fault(game, line)
            continue
        if game.question is None or line["choice"] not in game.question.choices:
            refusal = _("“{choice}” is not legal now. {reason}")
            yield game, refusal.format(choice=line["choice"], reason=game.why_not(line["choice"]))
        perform(game, Repeat(line["choice"], line["chance"]))
        yield game, _event_fault(game, line)


def _event_fault(game: Game, line: Line) -> str | None:
    now = history_of(game).head.events
    then = [read_event(event, start_of(game).kit.words) for event in line["events"]]
    if now == then:
        return None
    pairs = zip([*then, None], [*now, None], strict=False)
    was, new = next((was, new) for was, new in pairs if was != new)
    was_text, new_text = (f"“{e.seen_by(REFEREE)}”" if e else _("nothing more") for e in (was, new))
    return _("the saved game has {was}, but now there is {now}").format(was=was_text, now=new_text)


def _state_fault(game: Game, saved: dict[str, Any]) -> str | None:
    view = game.view(REFEREE)
    found: list[Change] = []
    # Parts that a later release adds to views are no difference, nor is how the board is labelled.
    keys = [key for key in saved if key in view and key not in rules_of(game).printed_parts]
    differences({key: saved[key] for key in keys}, {key: view[key] for key in keys}, [], found)
    changed = [(path, _at(saved, path), _at(view, path)) for path, *_rest in found]
    changed = [change for change in changed if change[1] is not ...]
    if not changed:
        return None
    # A changed number says more to a reader than the list that it was worked out from.
    path, was, now = min(changed, key=lambda change: type(change[1]) is not int)
    text = _("{part} was {was!r:.200}, but now it is {now!r:.200}.")
    return text.format(part=view.words.part(path), was=was, now=now)


def _at(state: Any, path: list[str]) -> Any:
    for key in path:
        state = state.get(key, ...)
    return state
