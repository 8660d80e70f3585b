"""Ctrl-C ends the play, and never the work of keeping what was played."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, local, main_thread


class _State(local):
    is_guarded = False
    is_held = False
    was_pressed = False


_state = _State()


def _pressed(*_signal: object) -> None:
    _state.was_pressed = True
    if not _state.is_held:
        _state.is_held = True
        raise KeyboardInterrupt


@contextmanager
def guarded() -> Iterator[None]:
    """Once games have begun, and until the outermost such block ends, Ctrl-C only stops play."""
    if _state.is_guarded:
        yield
        return
    # Only the main thread hears signals, and a program's own handler is left alone.
    listens = current_thread() is main_thread()
    listens &= signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        _state.is_guarded, _state.is_held, _state.was_pressed = True, False, False
        if listens:
            signal.signal(signal.SIGINT, _pressed)
        yield
    finally:
        _state.is_guarded = False
        if listens:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def allowed() -> Iterator[None]:
    """Let one Ctrl-C through, even one pressed earlier. After the block, presses are held back."""
    try:
        _state.is_held = False
        if _state.was_pressed:
            _pressed()
        yield
    finally:
        _state.is_held = True
