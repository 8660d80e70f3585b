"""The game, as the engine sees it."""

from tablebook_rules.engine.authoring.inspector import Inspector
from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.steps import steps_in
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _

from . import toolkit
from .bot import outlook
from .bot.heuristic import HeuristicBot
from .cards import troops
from .observer import DragonObserver
from .options import DragonOptions
from .referee import edits, positions, reasons
from .rules import battle, chips, deck, dice, duels, samples, spoils, turn, views
from .rules.quick_turn import quick_turn
from .rules.state import DragonTable
from .text.phrases import PHRASES


class DragonInspector(Inspector):
    module, verbs = "tablebook.dragon", toolkit.__all__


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
    printed_parts = ("locations",)

    _inspector = DragonInspector
    _steps = steps_in(turn, deck, dice, battle, duels, spoils, chips)

    box = staticmethod(troops.box)
    arrange = staticmethod(positions.arrange)
    redeal = staticmethod(samples.redeal)
    edit = staticmethod(edits.edit)
    explain = staticmethod(reasons.explain)
    outlook = staticmethod(outlook.outlook)

    def take_turn(self, table: DragonTable) -> Flow[None]:
        return turn.take_turn(table) if table.steps.replaced else quick_turn(table)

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
