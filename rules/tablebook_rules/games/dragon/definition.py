"""The game, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablebook_rules.engine.authoring.watch import with_tracked_verbs
from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import steps_in
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Phrases, joined
from tablebook_rules.engine.text.pictures import read_picture

from .bot import outlook
from .bot.heuristic import HeuristicBot
from .bot.negotiator import Negotiator
from .bot.varied import VariedBot
from .cards import troops
from .options import DragonOptions
from .own_cards import adoption, words
from .own_cards.kinds import NewCard
from .pact_observer import PactObserver
from .referee import edits, positions, reasons
from .rules import (
    battle,
    chips,
    deck,
    dice,
    duels,
    pacts,
    samples,
    spoils,
    turn,
    variant_views,
    views,
)
from .rules.quick_turn import quick_turn
from .rules.state import DragonTable
from .text.phrases import PHRASES


class Dragon(Rules[DragonTable]):
    """Subclass it to make a variant. `tb.steps("dragon")` lists the methods to replace."""

    id = "dragon"
    built_in = True
    players = range(2, 9)
    table = DragonTable
    options = DragonOptions
    phrases = PHRASES
    public_parts = views.PUBLIC_PARTS
    private_parts = views.PRIVATE_PARTS
    optional_rules = {"pacts": pacts.seen}  # noqa: RUF012
    table_talk = ("pact",)
    printed_parts = ("locations", *variant_views.PARTS)

    # A designer's own cards: as they were given, and ready to play.
    _given: Sequence[NewCard] = ()
    _cards: Sequence[NewCard] = ()
    _pictures: Mapping[str, str | None] = {}
    _inspector = adoption.DragonInspector
    _negotiator = Negotiator
    _step_parts = variant_views.PARTS
    _steps = steps_in(turn, deck, dice, battle, duels, spoils, chips)

    box = staticmethod(troops.box)
    arrange = staticmethod(positions.arrange)
    redeal = staticmethod(samples.redeal)
    edit = staticmethod(edits.edit)
    explain = staticmethod(reasons.explain)
    outlook = staticmethod(outlook.outlook)

    def take_turn(self, table: DragonTable) -> Flow[None]:
        return turn.take_turn(table) if table.is_varied else quick_turn(table)

    def with_cards(self, cards: Sequence[Any]) -> "Dragon":
        new = adoption.listed(cards)
        # Each file is read once, since another process or a later day may not have it.
        pictures = {card.id: read_picture(card.id, getattr(card, "picture", None)) for card in new}
        given = list({card.id: card for card in (*self._given, *new)}.values())
        return self._holding(given, {**self._pictures, **pictures})

    def _holding(self, given: Sequence[NewCard], pictures: Mapping[str, str | None]) -> "Dragon":
        ready, twin = adoption.ready(given), self._bare()

        def printed(_table: DragonTable) -> dict[str, Any]:
            return {card.id: adoption.printed(card) for card in ready}

        vars(twin).update(
            _given=given,
            _cards=ready,
            _pictures=pictures,
            options=adoption.options_model(ready),
            phrases=joined(PHRASES, words.own_phrases(ready)),
            table=with_tracked_verbs(DragonTable, adoption.DragonInspector.table_verbs),
            public_parts={**twin.public_parts, "cards": printed},
            printed_parts=(*Dragon.printed_parts, "cards"),
        )
        return twin

    def _bare(self) -> "Dragon":
        """A copy with no new cards."""
        bare = object.__new__(type(self))
        vars(bare).update({n: v for n, v in vars(self).items() if not hasattr(Dragon, n)})
        return bare

    def __reduce_ex__(self, protocol: Any) -> Any:
        """The options' models are made on the fly, so another process makes its own."""
        if self._given and not variant_of(self):
            return Dragon._holding, (self._bare(), self._given, self._pictures)
        return super().__reduce_ex__(protocol)

    def own_cards(self) -> dict[str, dict[str, Any]]:
        pictures = {card: {"picture": uri} for card, uri in self._pictures.items() if uri}
        return {c.id: adoption.as_data(c) | pictures.get(c.id, {}) for c in self._cards}

    def own_phrases(self) -> Phrases:
        return words.own_phrases(self._cards) if self._cards else Phrases()

    def check_options(self, options: DragonOptions, players: int) -> None:
        cards = troops.deck_size(options)
        if players * options.hand > cards:
            text = _(
                "The option 'hand' deals {hand} cards to each of {players} players, "
                "but the deck has only {cards}."
            )
            raise BadOption(text.format(hand=options.hand, players=players, cards=cards))

    def observer(self) -> PactObserver:
        return PactObserver()

    def heuristic_bot(self) -> HeuristicBot:
        return VariedBot() if variant_of(self) or self._cards else HeuristicBot()


RULES = Dragon()
