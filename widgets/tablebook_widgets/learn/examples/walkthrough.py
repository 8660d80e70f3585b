"""A short stretch of a real game, to step through or to play differently."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import new_game
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.pad import Pad
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.stage import Stage


@dataclass(frozen=True)
class Walkthrough:
    """`prelude` is played unseen. `script` is the suggested way on, as (choice, remark) pairs."""

    game: str
    position: Mapping[str, Any]
    dice: Sequence[int]
    prelude: Sequence[str]
    script: Sequence[tuple[str, str]]
    closing: str
    options: Mapping[str, Any] = field(default_factory=dict)

    def start(self) -> Game:
        game = new_game(
            self.game, seed=1, position=self.position, dice=self.dice, options=self.options
        )
        for choice in self.prelude:
            game.play(choice)
        return game


class WalkthroughPanel(Panel):
    def __init__(self, walkthrough: Walkthrough, language: str | None = None) -> None:
        super().__init__(language)
        self._stage, self._screen = Stage(self._ui), Screen()
        self._pad = Pad(self._stage, self._screen)
        self._walkthrough = walkthrough
        self._stage.presentation = presentation_for(walkthrough.game)
        self._restart()
        self._remark = self._ui.html("tb-grow")
        self._next = self._ui.button(N_("Next step ›"), self._follow_script, "tb-main")
        self._back = self._ui.button(N_("‹ Back"), lambda: self._screen.match.undo())
        again = self._ui.button(N_("Start again"), self._restart)
        controls = self._ui.bar(self._next, self._back, again, self._remark)
        self.children = [controls, self._pad.lay_out([], [self._pad.widget])]
        self.refresh()

    @property
    def game(self) -> Game:
        return self._screen.match.game

    def _restart(self) -> None:
        match = Match(self._walkthrough.start(), self._stage.presentation)
        match.settings.skip_forced = match.settings.give_usual = False
        self._screen.join(match, REFEREE)

    def _place_in_script(self) -> int | None:
        """How far the script has been followed, or None if the reader has left it."""
        made = [step.entry for step in self._screen.match.history.head.lineage()][-2::-1]
        made = made[len(self._walkthrough.prelude) :]
        script = [choice for choice, _remark in self._walkthrough.script]
        return len(made) if made == script[: len(made)] else None

    def _follow_script(self) -> None:
        place, script = self._place_in_script(), self._walkthrough.script
        if place is not None and place < len(script):
            self._pad.attempt(script[place][0])

    def _draw(self) -> None:
        self._pad.draw()
        place, script = self._place_in_script(), self._walkthrough.script
        if place is None:
            remark = N_("You have gone your own way. Play on by clicking, or go back.")
        else:
            remark = script[place][1] if place < len(script) else self._walkthrough.closing
        self._remark.value = render("remark", text=_(remark))
        self._next.disabled = place is None or place == len(script)
        self._back.disabled = self.game.steps <= len(self._walkthrough.prelude)

    def __repr__(self) -> str:
        return "<Example: run this cell to use it>"
