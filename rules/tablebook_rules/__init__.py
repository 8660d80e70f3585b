"""The shared engine and the games. Programs should import `tablebook`, not this package."""

from . import fingerprint  # noqa: F401  It must see the files before anyone can edit them.
