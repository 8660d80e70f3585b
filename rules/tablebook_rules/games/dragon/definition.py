"""The game, as the engine sees it."""

from ..engine.errors import BadOption
from ..engine.language import _
from ..engine.rules import Rules
from . import editing, outlook, position, reasons, sample, sight, troops, turn
from .bot import HeuristicBot
from .observer import DragonObserver
from .options import DragonOptions
from .phrases import PHRASES
from .state import Table


class Dragon(Rules[Table]):
    id = "dragon"
    built_in = True
    players = range(2, 9)
    table = Table
    options = DragonOptions
    phrases = PHRASES
    public_parts = sight.PUBLIC_PARTS
    private_parts = sight.PRIVATE_PARTS
    printed_parts = ("locations",)

    box = staticmethod(troops.box)
    set_up = staticmethod(turn.set_up)
    take_turn = staticmethod(turn.take_turn)
    arrange = staticmethod(position.arrange)
    redeal = staticmethod(sample.redeal)
    edit = staticmethod(editing.edit)
    explain = staticmethod(reasons.explain)
    outlook = staticmethod(outlook.outlook)

    def check_options(self, options: DragonOptions, players: int) -> None:
        cards = sum(troops.box(options).values())
        if players * options.hand > cards:
            text = _(
                "The option 'hand' deals {hand} cards to each of {players} players, "
                "but the deck has only {cards}."
            )
            raise BadOption(text.format(hand=options.hand, players=players, cards=cards))

    def observer(self) -> DragonObserver:
        return DragonObserver()

    def heuristic_bot(self) -> HeuristicBot:
        return HeuristicBot()


RULES = Dragon()
