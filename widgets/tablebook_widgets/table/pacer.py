"""The clock that has a match's bots move at a pace that people can follow."""

import asyncio
from collections.abc import Callable

from tablebook_widgets.base.frame import Frame

from .screen import Screen


class Pacer:
    def __init__(self, ui: Frame, screen: Screen) -> None:
        self._ui, self._screen, self._match = ui, screen, screen.match
        self.is_running = bool(self._match.humans)
        # Whether the bots must wait for now, though nobody has paused them.
        self.is_held: Callable[[], bool] = lambda: False
        self._timer: object = None

    def pause(self) -> None:
        self.is_running, self._timer = False, None

    def go_on(self) -> None:
        """Have the bots move, one piece of news at a time. A newer timer cancels an older."""
        self._timer = timer = object()
        if self.is_held() or not (self.is_running and self._match.bot_is_asked):
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # Outside a kernel nobody is watching.
            self.hurry()
            return
        delay = self._match.settings.pace if self._match.history.head.events else 0.02
        loop.call_later(delay, self._on_timer, timer)

    def hurry(self) -> None:
        while self.is_running and self._match.bot_is_asked and not self.is_held():
            self._match.step()

    def _on_timer(self, timer: object) -> None:
        with self._ui.lock:
            if timer is self._timer:
                self._ui.safely(self._tick, keep_notice=True)

    def _tick(self) -> None:
        if not self._match.humans:
            self._screen.mark_read()
        # If a bot fails, play stays paused.
        self.is_running = False
        self._match.step_to_news()
        self.is_running = True
        self.go_on()
