"""Writes a game's steps down, with how each viewer's view changed.

That takes a view per viewer per step, so it is done only when a record is asked for.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from ..core.changes import Change, differences
from ..core.seats import SEATS, SPECTATOR, viewers
from ..play.game import Game, history_of, start_of
from ..play.history import History, Step
from ..play.rules import Rules, variant_of
from ..play.run import Edit, Repeat, Run
from ..play.sheets import rows_of
from ..play.start import Start
from ..play.views import build_part, part_names
from ..text.errors import TablebookError
from ..text.language import LANGUAGES, _, speaking
from .savefile import FORMAT, VERSION, read_line
from .tree import Line, States, Tree, letter


@dataclass
class Recorder:
    tree: Tree
    ids: dict[Step, int] = field(default_factory=dict)
    notes_written: int = 0
    _shadow: tuple[Step, Run] | None = None

    @classmethod
    def for_new_game(cls, start: Start) -> "Recorder":
        header = {
            "format": FORMAT,
            "version": 1,
            "game": start.rules.id,
            "players": start.players,
            "viewers": list(viewers(SEATS[: start.players])),
            "seed": start.seed,
            "dice": start.dice,
            "options": None,
            "position": start.position,
            "bots": {},
        }
        return cls(Tree(header_for(start, header)))

    def copy(self) -> "Recorder":
        return Recorder(self.tree.copy(), dict(self.ids), self.notes_written)

    def having_written(self, history: History) -> "Recorder":
        """A recorder that is up to date. This one stays whole, should writing be cut short."""
        twin = self.copy()
        self._shadow, twin._shadow = None, self._shadow
        twin._write(history.unwritten)
        for step, note in history.occasion.notes[self.notes_written :]:
            twin.tree.add(twin.ids[step], note)
        twin.notes_written = len(history.occasion.notes)
        return twin

    def _write(self, visited: list[Step]) -> None:
        for place, step in enumerate(visited):
            if step not in self.ids:
                parent = self.ids[step.parent] if step.parent else None
                line = step_line(step, self.tree.states(parent), all_views(self._at(step)))
                self.ids[step] = self.tree.add(parent, _as_stored(line))
            elif place == len(visited) - 1:
                self.tree.go_to(self.ids[step])

    def _at(self, step: Step) -> Run:
        shadow, self._shadow = self._shadow, None
        if shadow and shadow[0] is step.parent and step.entry is not None:
            run = shadow[1]
            run.do(step.entry)
        else:
            run = step.after.resume()
        self._shadow = (step, run)
        return run


def written(game: Game) -> Tree:
    """The game's own tree, brought up to date."""
    history = history_of(game)
    if history.is_sample:
        raise TablebookError(_("A sample has no true past, so it cannot be saved or replayed."))
    recorder = history.recorder
    if not isinstance(recorder, Recorder):
        recorder = Recorder.for_new_game(start_of(game))
    recorder = recorder.having_written(history)
    history.recorder, history.unwritten = recorder, []
    header = recorder.tree.header | {"bots": history.bots} | history.occasion.heading
    if len(history.bots) == header["players"] and not (header.get("names") or recorder.tree.notes):
        # With no trace of a person there is no date, so that a seed always gives the same file.
        header.pop("started_at", None)
    recorder.tree.header = header
    return recorder.tree


def header_for(start: Start, header: Line) -> Line:
    """The header, with the rules that the game is played by from here on."""
    options, optional = start.kit.options.model_dump(), start.rules.optional_rules
    header = header | {
        "options": {name: on for name, on in options.items() if on or name not in optional},
        "cards": start.rules.own_cards(),
        "text": saved_words(start.rules),
    }
    if variant := variant_of(start.rules):
        # An older reader must refuse the file, or it would play on by the standard rules.
        header |= {"version": VERSION, "variant": variant.model_dump()}
    return _as_stored(header)


def saved_words(rules: Rules[Any]) -> dict[str, Any]:
    """The rules that a variant or new cards bring are kept in every language."""
    phrases, books = rules.own_phrases(), {}
    is_new = variant_of(rules) or rules.own_cards() or rows_of(rules)
    for language in LANGUAGES if is_new else ():
        with speaking(language):
            books[language] = phrases.rulebook(language).strip()
    both = "\n".join(f"{language}: \n{text}" for language, text in books.items())
    return phrases.to_dict() | ({"rulebook": both} if len(set(books.values())) > 1 else {})


def all_views(run: Run) -> States:
    public = {key: build_part(run, key, SPECTATOR) for key in run.rules.public_parts}
    return {
        viewer: {
            key: public[key] if key in public else build_part(run, key, viewer)
            for key in part_names(run, viewer)
        }
        for viewer in viewers(run.table.seats)
    }


def step_line(step: Step, before: States, after: States) -> Line:
    line: Line = {"kind": "start"}
    if step.entry is not None:
        choice = step.entry.choice if isinstance(step.entry, Repeat | Edit) else step.entry
        kind = "edit" if isinstance(step.entry, Edit) else "choice"
        line = {"kind": kind, "seat": step.seat, "choice": str(choice)}
    events = [event.to_dict() for event in step.events]
    return line | {"chance": step.outcomes, "events": events, "changes": shared(before, after)}


def shared(before: States, after: States) -> list[Change]:
    """Every viewer's changes, each written once with the letters of all who see it."""
    merged: list[Change] = []
    by_path: dict[tuple[str, ...], list[Change]] = {}
    for viewer, state in after.items():
        found: list[Change] = []
        differences(before[viewer], state, [], found)
        for change in found:
            rivals = by_path.setdefault(tuple(change[0]), [])
            same = next((rival for rival in rivals if rival[1:] == change), None)
            if same is None:
                rivals.append([letter(viewer), *change])
                merged.append(rivals[-1])
            else:
                same[0] += letter(viewer)
    return merged


def _as_stored(line: Line) -> Line:
    """The line as it will be read back, so that its checksum holds whatever the rules put in."""
    try:
        stored: Line = read_line(json.dumps(line, default=_plain))
    except (TypeError, ValueError) as error:
        text = _("The game cannot be saved: it holds more than data ({error}).")
        raise TablebookError(text.format(error=error)) from None
    return stored


def _plain(value: Any) -> Any:
    """Positions may hold NumPy's numbers, ranges and other mappings."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if hasattr(value, "keys") else list(value)
