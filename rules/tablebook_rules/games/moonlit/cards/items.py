"""Items (物品卡牌) that are not fired. The number on each card is read as its weight."""

from itertools import chain

from tablebook_rules.engine.text.language import N_

from ..rules.movement import Joined, walks_on
from .toolkit import (
    ORTHOGONAL,
    Blow,
    Card,
    Flow,
    Item,
    Listed,
    Player,
    Routes,
    Table,
    begin_scenario,
    change_stat,
    choose_target,
    dropper,
    face_death,
    heal,
    lose_hp,
    reveal,
    revivable,
    revive,
    roll,
    subject,
    use_up,
    vote,
    wound,
)
from .weapons import FishingRod, Pistol, Shotgun, SniperRifle


class Dagger(Item):
    name = N_("Dagger")
    text = N_("Your backstab does ×{factor} damage.")
    ruling = N_("It works while face up, and using it turns it up. Two do not stack.")
    worn = True
    factor = 3

    def backstab(self, table: Table, me: Player, factor: int) -> int:
        return factor * self.factor


class Landmine(Item):
    name = N_("Landmine")
    text = N_(
        "Use it by dropping it: whoever picks it up has their HP {divisor|2=halved|*=divided by #}."
    )
    ruling = N_(
        "Dropping it face down shows nothing. It explodes on any pick-up from the ground, its "
        "owner's too, and is no gain. What HP remains is rounded up. It is safe when drawn or "
        "traded."
    )
    one_use = True
    divisor = 2
    says = {"exploded": N_("It is a Landmine, and it explodes in {seat}'s hands.")}

    def picked_up(self, table: Table, me: Player, card: Card) -> Flow[None]:
        card.turn_up()
        use_up(table, me, card)
        table.report(self.id, "exploded", seat=me.seat)
        remains = -(-me.hp // self.divisor)
        yield from wound(table, me, Blow(me.hp - remains, dropper(card)[0], self.id))
        yield from face_death(table, me, self.id)


class Talisman(Item):
    name = N_("Talisman")
    text = N_("Revive a dead character under your control.")
    ruling = N_(
        "It works at any range, gives full HP, and can be used again, for one living thrall a "
        "card. The thrall keeps its own turn, is played by you, counts as you for victory, revives "
        "nobody else, is never the first mutant, stays yours if the card moves, and falls when you "
        "die, which no skill escapes. You see its secrets. A thrall that dies is yours no longer."
    )
    weight = 3

    def can_use(self, table: Table, me: Player, card: Card) -> bool:
        seat, life = card.marks.get("thrall", (None, 0))
        bound = seat and table.players[seat].alive and table.players[seat].revivals == life
        return not bound and bool(revivable(table, me))

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        thrall = yield from choose_target(table, me, revivable(table, me), self.id)
        yield from revive(table, thrall, self.id, master=me)
        card.marks["thrall"] = (thrall.seat, thrall.revivals)


class LifePotion(Item):
    name = N_("Life Potion")
    text = N_("Restore all your HP.")
    one_use = True

    def use(self, table: Table, me: Player, card: Card) -> None:
        heal(table, me, self.id)


class RagePotion(Item):
    name = N_("Rage Potion")
    text = N_("Lose {price} HP, and gain {gain} attack or speed for a while.")
    ruling = N_("It can be used again. It lasts the turn, and you need more than {price} HP.")
    price, gain = 1, 1
    asks = {"boost": N_("Raise your attack, or your speed?")}
    buttons = {"boost attack": N_("Attack"), "boost speed": N_("Speed")}

    def can_use(self, table: Table, me: Player, card: Card) -> bool:
        return me.hp > self.price

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        yield from lose_hp(table, me, self.price, self.id)
        stat = subject((yield table.ask(me, "boost", ("boost attack", "boost speed"), self.id)))
        change_stat(table, me, stat, self.gain, self.id, for_turn=True)


class PogoStick(Item):
    name = N_("Pogo Stick")
    text = N_("Jump over what blocks your move.")
    ruling = N_(
        "It works while face up, and using it turns it up. Once a move, jump straight over one "
        "obstacle or pawn to a free square, for {jump} steps. Lava and water cannot be jumped."
    )
    worn = True
    weight = 1
    jump = 2

    def routes(self, table: Table, me: Player, routes: Routes, steps: int) -> Routes:
        grid, blocked = table.grid, table.blocked(me)
        jumps, landings = Listed(), dict[str, int]()
        for square, taken in grid.walk(me.square, steps - self.jump, blocked).items():
            if taken + self.jump > steps or blocked.isdisjoint(grid.neighbours[square]):
                continue
            for heading in ORTHOGONAL:
                over = grid.towards[square].get(heading, "")
                if over in blocked and over not in table.flood:
                    beyond = grid.towards[over].get(heading)
                    if beyond and beyond not in blocked:
                        jumps.add(beyond, heading)
                        landings.setdefault(beyond, steps - taken - self.jump)
        return Joined(routes, jumps, *walks_on(table, me, landings)) if landings else routes


class PandorasBook(Item):
    name = N_("Pandora's Book")
    proper_name = True
    text = N_("Call a vote. If it carries, two dice pick one of 36 timelines.")
    ruling = N_(
        "The first die is the category. There is one scenario a game, and a failed vote may be "
        "tried again next turn. A blank timeline is announced, and "
        "{blank_timeline|reroll=rolled again|nothing=nothing comes of it} (`blank_timeline`)."
    )
    copies = 1
    says = {
        "timeline_blank": N_("Timeline {category}-{number} is blank: the designer never wrote it.")
    }

    def can_use(self, table: Table, me: Player, card: Card) -> bool:
        return table.scenario is None

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        rolling = yield from vote(table, me)
        while rolling:
            category = yield from roll(table, me, self.id)
            number = yield from roll(table, me, self.id)
            scenario = table.kit.timelines.get((category, number))
            if scenario and not scenario.blank:
                yield from begin_scenario(table, scenario.id)
                return
            table.report(self.id, "timeline_blank", category=category, number=number)
            any_written = bool(table.kit.groups["scenarios"])
            rolling = any_written and table.options.blank_timeline == "reroll"


class MagicMirror(Item):
    name = N_("Magic Mirror")
    text = N_("As your action, look at a face-down card, then leave it or turn it up.")
    ruling = N_("It may be any held, ground or identity card. An identity turned up is revealed.")
    cost = "action"
    asks = {"look": N_("Look at which card?"), "turn_up": N_("Turn it face up for all to see?")}
    buttons = {"look identity": N_("{subject}'s identity"), "look": "{subject}"}
    says = {
        "looked": N_("{seat} looks at {place}{card|=|*=: #}."),
        "looked_at_identity": N_("{seat} looks at {target}'s identity{card|=|*=: #}."),
        "turned_up": N_("{seat} turns up {place}: {card}."),
    }

    def _face_down(self, table: Table, mirror: Card) -> dict[str, Card]:
        zones = [*[player.items for player in table.players.values()], *table.ground.values()]
        cards = {f"{zone.owner}#{n}": card for zone in zones for n, card in enumerate(zone, 1)}
        cards |= {f"identity {seat}": p.identity_card[0] for seat, p in table.players.items()}
        return {place: card for place, card in cards.items() if not card.up and card is not mirror}

    def can_use(self, table: Table, me: Player, card: Card) -> bool:
        hands = [zone for p in table.players.values() for zone in (p.identity_card[:1], p.items)]
        cards = chain(*hands, *table.ground.values())
        return any(not other.up and other is not card for other in cards)

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        cards = self._face_down(table, card)
        place = subject(
            (yield table.ask(me, "look", [f"look {place}" for place in cards], self.id))
        )
        seen, owner = cards[place], table.players.get(subject(place))
        seen.known |= me.eyes
        if owner:
            table.tell(seen, self.id, "looked_at_identity", seat=me.seat, target=owner.seat)
        else:
            table.tell(seen, self.id, "looked", seat=me.seat, place=place)
        if not (yield from table.confirm(me, "turn_up", self.id, place=place)):
            return
        if owner:
            yield from reveal(table, owner, self.id)
            return
        yield from table.show(seen, table.kit.groups["items"], self.id)
        seen.turn_up()
        table.tell(seen, self.id, "turned_up", seat=me.seat, place=place)
        for player in table.living():
            table.refresh(player)


ALL = (
    Dagger,
    Landmine,
    Talisman,
    LifePotion,
    RagePotion,
    Pistol,
    Shotgun,
    SniperRifle,
    FishingRod,
    PogoStick,
    PandorasBook,
    MagicMirror,
)
