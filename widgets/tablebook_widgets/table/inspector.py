"""The referee's list of every secret, and who knows it."""

from itertools import groupby

from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.knowledge import SEALED, secrets
from tablebook_rules.engine.text.language import _

Row = tuple[str, str]


def secrets_in(view: View) -> list[tuple[str, list[Row]]]:
    """Titled groups of (the secret, the seats that know it), from the referee's view."""
    words, groups = view.words, []
    for zone, found in groupby(secrets(view), lambda secret: secret.zone):
        name = words.choice if zone == SEALED else words.name
        rows = [(name(secret.what), secret.known_to) for secret in found]
        title = _("Sealed choices") if zone == SEALED else f"{words.zone(zone)} ({len(rows)})"
        groups.append((title, rows))
    return groups
