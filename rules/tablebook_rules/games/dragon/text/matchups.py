"""Whom a new troop beats, in words."""

from collections.abc import Mapping, Sequence

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import sentences


def matchups(words: Words, card: str, troops: Mapping[str, Sequence[str]]) -> str:
    """`troops` has what each new troop beats. A tie with its own kind goes without saying."""
    beats = list(troops[card])
    tied = [each for each in troops if each not in (card, *beats) and card not in troops[each]]
    return sentences(
        _("It beats: {troops}.").format(troops=words.name(beats)) if beats else "",
        _("It ties with: {troops}.").format(troops=words.name(tied)) if tied else "",
        _("It loses to the rest.") if beats or tied else _("It loses to any other kind."),
    )
