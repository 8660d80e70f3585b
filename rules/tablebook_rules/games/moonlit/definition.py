"""The game, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablebook_rules.engine.authoring.watch import with_tracked_verbs
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import Phrases
from tablebook_rules.engine.text.pictures import read_picture

from .bot import HeuristicBot, outlook
from .bot.varied import VariedBot
from .cards import BUILT_IN, packing
from .cards.hooks import Definition
from .observer import MoonlitObserver
from .own_cards.adoption import as_data, listed, shuffled_in, with_neutrals
from .own_cards.inspector import MoonlitInspector
from .referee import edits, positions, reasons
from .rules import turn, views
from .rules.every_step import STEPS
from .rules.options import TOKENS, MoonlitOptions, board_size
from .rules.state import Table
from .text.phrases import own_phrases, phrases


class Moonlit(Rules[Table]):
    """Subclass it to make a variant. `tb.steps("moonlit")` lists the methods to replace."""

    id = "moonlit"
    built_in = True
    players = range(2, 9)
    table: type[Table] = Table
    public_parts = views.PUBLIC_PARTS
    private_parts = views.PRIVATE_PARTS
    printed_parts = ("cards", "plans")

    _inspector = MoonlitInspector
    _steps = STEPS

    take_turn = staticmethod(turn.take_turn)
    arrange = staticmethod(positions.arrange)
    redeal = staticmethod(views.redeal)
    edit = staticmethod(edits.edit)
    explain = staticmethod(reasons.explain)
    outlook = staticmethod(outlook.outlook)

    def __init__(
        self,
        cards: packing.Cards = BUILT_IN,
        own: packing.Cards = (),
        pictures: Mapping[str, str | None] = {},
    ) -> None:
        self._boxed, self._own = tuple(cards), tuple(own)
        own = with_neutrals(own)
        self.cards = shuffled_in(cards, own)
        # Each file is read once, since another process or a later day may not have it.
        self._pictures = {
            card.id: pictures[card.id]
            if card.id in pictures
            else read_picture(card.id, getattr(card, "picture", None))
            for card in own
        }
        self.options = packing.options_model(self.cards)
        self.phrases = phrases(self.cards)
        if own:
            self.table = with_tracked_verbs(Table, MoonlitInspector.table_verbs)
        if any(card.group == "neutrals" for card in own):
            self.public_parts = {**self.public_parts, "neutrals": views.neutrals}

    def __reduce__(self) -> str | tuple[Any, ...]:
        """The options' models are made on the fly, so another process makes its own."""
        return "RULES" if self is RULES else (type(self), (self._boxed, self._own, self._pictures))

    def with_cards(self, cards: Sequence[Any]) -> "Moonlit":
        own = {card.id: card for card in (*self._own, *listed(cards))}
        kept = {card.id: self._pictures[card.id] for card in self._own if own[card.id] is card}
        return type(self)(self._boxed, list(own.values()), kept)

    def _new_cards(self) -> list[type[Definition]]:
        ids = {card.id for card in with_neutrals(self._own)}
        return [card for card in self.cards if card.id in ids]

    def own_cards(self) -> dict[str, dict[str, Any]]:
        pictures = {card: {"picture": uri} for card, uri in self._pictures.items() if uri}
        return {card.id: as_data(card) | pictures.get(card.id, {}) for card in self._new_cards()}

    def own_phrases(self) -> Phrases:
        return own_phrases(self._new_cards()) if self._own else Phrases()

    def box(self, options: MoonlitOptions) -> dict[str, int]:
        return packing.box(self.cards, options)

    def _new_kit(self, changes: Mapping[str, Any]) -> Kit:
        return packing.pack(super()._new_kit(changes), self.cards)

    def check_options(self, options: MoonlitOptions, players: int) -> None:
        size, each = board_size(options, players), players * (1 + options.second_scatter)
        tokens = each * sum(getattr(options.tokens, token) for token in TOKENS)
        board = _("a {size}×{size} board (see the options 'board_size' and 'tokens')")
        board = board.format(size=size)
        if tokens + players > size * size:
            text = _("{tokens} tokens and {players} pawns do not fit on {board}.")
            raise BadOption(text.format(tokens=tokens, players=players, board=board))
        # Any more, and a scatter that leaves the board in one piece takes too many tries.
        if (stones := each * options.tokens.stone) > size * size // 4:
            text = _("{stones} stones would cover over a quarter of {board}.")
            raise BadOption(text.format(stones=stones, board=board))

    def observer(self) -> MoonlitObserver:
        return MoonlitObserver()

    def heuristic_bot(self) -> HeuristicBot:
        return VariedBot() if variant_of(self) or self._own else HeuristicBot()


RULES = Moonlit()
