"""The game, as the engine sees it."""

from ..engine.errors import BadOption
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
        cards = 4 * options.highest_value * options.troop_copies
        cards += 3 * options.dragon_copies + options.hermits
        if players * options.hand > cards:
            raise BadOption(
                f"The option 'hand' deals {options.hand} cards to each of {players} players, "
                f"but the deck has only {cards}."
            )

    def observer(self) -> DragonObserver:
        return DragonObserver()

    def heuristic_bot(self) -> HeuristicBot:
        return HeuristicBot()


RULES = Dragon()
