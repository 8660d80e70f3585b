"""The shared engine and the games. Programs should import `tablebook`, not this package."""

# `fingerprint` must see the files before anyone can edit them.
from . import fingerprint, wiring  # noqa: F401
