"""The referee's list of every secret, and who knows it."""

from tablebook_rules.engine.language import _
from tablebook_rules.engine.views import View

Row = tuple[str, str]


def secrets_in(view: View) -> list[tuple[str, list[Row]]]:
    """Titled groups of (the secret, the seats that know it), from the referee's view."""
    words, question = view.words, view["question"]
    groups = []
    sealed = (question and question["sealed"]) or {}
    if answers := [(words.choice(c), seat) for seat, given in sealed.items() for c in given]:
        groups.append((_("Sealed choices"), answers))
    # Decks are long, so they go last.
    for zone, cards in sorted(view["secrets"].items(), key=lambda z: ("deck" in z[0], z[0])):
        ordered = cards[::-1] if "deck" in zone else cards
        rows = [(words.name(face), knowers) for face, knowers in ordered]
        groups.append((f"{words.zone(zone)} ({len(rows)})", rows))
    return groups
