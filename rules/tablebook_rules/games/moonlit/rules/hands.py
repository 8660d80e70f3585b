"""Items coming and going: drawing, dropping and picking up (M6, M11)."""

from collections.abc import Callable

from tablebook_rules.engine.core.cards import Zone
from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.steps import FROM_1, YES_OR_NO, step

from .state import Card, Player, Table
from .unknown_cards import show_if_among


def own_card(table: Table, player: Player, face: str, fits: Callable[[Card], bool] = bool) -> Card:
    """The card that a player means by an id: an unused, face-up copy first."""
    copies = [card for card in player.items if card.face == face and fits(card)]
    return min(copies, key=lambda card: (is_used(table, card), not card.up))


def is_used(table: Table, card: Card) -> bool:
    return card.marks.get("used") == table.turn_number


def choose_item(
    table: Table, player: Player, verb: str, rule: str, otherwise: str, /, **about: object
) -> Flow[Card | None]:
    """Ask for `verb ITEM`, one of the player's own, or else the choice `otherwise`."""

    def choices() -> list[str]:
        return [*[f"{verb} {face}" for face in table.faces(player.items)], otherwise]

    choice = yield table.ask(player, verb, choices, rule, **about)
    return None if choice == otherwise else own_card(table, player, subject(choice))


def draw_several(table: Table, player: Player, deck: Zone[Card], count: int, rule: str) -> None:
    """Put cards in `table.drawn`, for the player alone to see. M6: draw what there is."""
    table.drawn_from = deck.kind
    for _ in range(min(count, len(deck))):
        deck[-1].known |= player.eyes
        table.drawn.put(deck.pop())
    faces = [card.face for card in table.drawn]
    audience = table.audience(player)
    table.confide(audience, {"cards": faces}, rule, "drew", seat=player.seat, count=len(faces))


def keep_one(table: Table, player: Player, rule: str, left: int = 1) -> Flow[Card]:
    """The player chooses a drawn card, which stays in `table.drawn` for the caller to move."""

    def choices() -> list[str]:
        return [f"keep {face}" for face in table.faces(table.drawn)]

    face = subject((yield table.ask(player, "keep", choices, rule, left=left)))
    return next(card for card in table.drawn if card.face == face)


@step("M6", gives=FROM_1)
def cards_drawn(table: Table, player: Player) -> int:
    """M6: how many cards a player chooses from when they draw one."""
    return 1


def draw_one(table: Table, player: Player, deck: Zone[Card], to: Zone[Card]) -> Flow[Card | None]:
    """A single draw, which a card may turn into a choice among several."""
    if not deck:
        table.announce("M6", "deck_empty", seat=player.seat)
        return None
    count = table.adjust(player, "draw_count", table.steps[cards_drawn](table, player))
    if count == 1:
        card = deck.pop()
    else:
        rule = next((p for p in player.powers if p in table.kit.hooks["draw_count"]), "M6")
        draw_several(table, player, deck, count, rule)
        card = yield from keep_one(table, player, rule)
        table.drawn.remove(card)
        while table.drawn:
            put_under(deck, table.drawn.pop(0))
    to.put(card)
    return card


def draw_item(table: Table, player: Player, rule: str) -> Flow[None]:
    """Give the player an item, face down."""
    if card := (yield from draw_one(table, player, table.item_deck, player.items)):
        yield from gained(table, player, [card], rule)


def keep_items(table: Table, player: Player, count: int, rule: str) -> Flow[None]:
    """Keep so many of the drawn items. The rest, and any set aside, are shuffled back."""
    kept = []
    for left in range(min(count, len(table.drawn)), 0, -1):
        kept.append((yield from keep_one(table, player, rule, left)))
        table.drawn.remove(kept[-1])
        player.items.put(kept[-1])
    for card in table.aside:
        card.up = False
    table.item_deck.take_all(table.drawn)
    table.item_deck.take_all(table.aside)
    # M6: a mark that outlived the shuffle would give its card away.
    for card in table.item_deck:
        card.marks.clear()
    table.shuffle(table.item_deck)
    table.announce(rule, "shuffled_back")
    yield from gained(table, player, kept, rule)


def gained(table: Table, player: Player, cards: list[Card], rule: str) -> Flow[None]:
    """These cards have just come into the player's hand."""
    table.refresh(player)
    for card in cards:
        table.tell(card, rule, "gained", seat=player.seat)
    for card in cards:
        yield from table.fire_all("any_gain", player, card)


def put_under(deck: Zone[Card], card: Card) -> None:
    card.up = False
    deck.insert(0, card)


def use_up(table: Table, player: Player, card: Card) -> None:
    """M11: a one-use item goes under the deck."""
    player.items.remove(card)
    put_under(table.item_deck, card)
    table.refresh(player)


def drop(table: Table, player: Player, card: Card, up: bool, willingly: bool = True) -> Flow[None]:
    if up:
        yield from table.show(card, table.kit.groups["items"], "M11")
    place = f"{player.seat}#{player.items.index(card) + 1}"
    player.items.remove(card)
    card.up = up
    if up:
        card.turn_up()
    card.marks["dropped"] = (player.seat, table.turn_number, player.identity)
    card.marks["round"] = table.round
    table.pile(table.ground, player.square).put(card)
    table.refresh(player)
    table.tell(card, "M11", "dropped", seat=player.seat, place=place, square=player.square, up=up)
    yield from table.fire(player, "dropped", card, willingly)


@step("M11", gives=YES_OR_NO)
def may_drop(table: Table, player: Player, card: Card) -> bool:
    """M11: whether a player may drop this card of theirs."""
    return True


@step("M11")
def drop_item(table: Table, player: Player, card: Card, up: bool) -> Flow[None]:
    """M11: a player drops a card by choice, face up or down."""
    yield from drop(table, player, card, up)


def drop_all(table: Table, player: Player) -> Flow[None]:
    """Every item falls where the player stands, with its facing."""
    for card in player.items[:]:
        yield from drop(table, player, card, card.up, willingly=False)


def dropper(card: Card) -> tuple[str | None, int | None, str | None]:
    """Who last dropped a card, in which turn, and as what identity."""
    dropped: tuple[str | None, int | None, str | None] = card.marks.get("dropped", (None,) * 3)
    return dropped


def is_barred(card: Card, player: Player) -> bool:
    """A card that a player gave up for good has their seat in its mark "barred"."""
    return player.seat in card.marks.get("barred", "")


@step("M11", gives=YES_OR_NO)
def may_pick_up(table: Table, player: Player, card: Card) -> bool:
    """M11: whether a player may pick up this card from their square."""
    return dropper(card)[:2] != (player.seat, table.turn_number)


def why_not_take(table: Table, player: Player, card: Card) -> str | None:
    """The rule that stops a player from picking a card up, if one does."""
    if not table.steps[may_pick_up](table, player, card):
        return "M11"
    if is_barred(card, player):
        return str(card.marks["barred_by"])
    hooks = table.kit.hooks["may_take"]
    powers = (power for power in player.powers if power in hooks)
    return next((power for power in powers if not hooks[power](table, player, True, card)), None)


@step("M11")
def pick_up(table: Table, player: Player, card: Card) -> Flow[None]:
    """M11: a card comes into the hand with the facing that it had on the ground."""
    yield from show_if_among(table, card, table.kit.mines, "M11")
    table.ground[player.square].remove(card)
    table.tidy(table.ground, player.square)
    player.items.put(card)
    table.refresh(player)
    table.tell(card, "M11", "picked_up", seat=player.seat, square=player.square)
    yield from table.card(card.face).picked_up(table, player, card) or ()
    yield from table.fire_all("any_pickup", player, card)
    card.marks.pop("dropped", None)
    card.marks.pop("round", None)
    if card in player.items:
        yield from table.fire_all("any_gain", player, card)
