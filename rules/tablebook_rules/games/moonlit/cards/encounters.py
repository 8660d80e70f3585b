"""Encounters (奇遇卡牌)."""

from tablebook_rules.engine.text.language import N_

from .toolkit import (
    Card,
    Condition,
    Encounter,
    Flow,
    Player,
    Table,
    change_stat,
    check,
    choose_item,
    draw_several,
    keep_items,
    leave_on_board,
    lose_hp,
    roll,
    set_condition,
    subject,
    teleport,
)


class Trapped(Condition):
    """Its value is the id of the trap."""

    name = N_("Trapped")

    def may(self, table: Table, me: Player, allowed: bool, what: str) -> bool:
        return False

    def turn_starts(self, table: Table, me: Player) -> Flow[None]:
        yield from table.card(me.conditions[self.id]).struggle(table, me)


class PitTrap(Encounter):
    name = N_("Pit Trap")
    text = N_("Escape on a roll of {roll} or more. Until then, you cannot move or attack.")
    ruling = N_(
        "Roll at once, and then at the start of each turn. The trapped do not strike back. Other "
        "items still work, and you can still chop. A pull or a teleport does not free you, but a "
        "new trap takes the old one's place."
    )
    compulsory = True
    roll = 4
    brings = (Trapped,)
    says = {"struggled": N_("{seat} {free|True=escapes from|*=is held by} {card:the}.")}

    def happen(self, table: Table, me: Player, card: Card) -> Flow[None]:
        yield from self.struggle(table, me)

    def struggle(self, table: Table, me: Player) -> Flow[bool]:
        free = (yield from check(table, me, self.id)) >= self.roll
        set_condition(table, me, Trapped.id, not free and self.id)
        table.report(self.id, "struggled", seat=me.seat, card=self.id, free=free)
        return free


class SpikeTrap(PitTrap):
    name = N_("Spike Trap")
    text = N_(
        "Escape on a roll of {roll} or more. Until then, you cannot move or attack, and each "
        "failed escape costs {loss} HP."
    )
    ruling = N_(
        "It works as the Pit Trap does. The draft says that the HP is lost “if escaped”, which is "
        "read as a typing slip for “if not escaped”."
    )
    roll, loss = 3, 1

    def struggle(self, table: Table, me: Player) -> Flow[bool]:
        free = yield from super().struggle(table, me)
        if not free:
            yield from lose_hp(table, me, self.loss, self.id)
        return free


class SpringTrap(Encounter):
    name = N_("Spring Trap")
    text = N_(
        "Lose {price} HP. Roll a die, and you may teleport up to that far. Then choose whether to "
        "destroy the trap."
    )
    ruling = N_(
        "Pay first, which can kill; the trap is then destroyed. Go to any free square in that "
        "radius. If kept, the trap stays where it was, face up, for anyone to use once a turn."
    )
    price = 2
    asks = {"destroy": N_("Destroy the Spring Trap?")}
    says = {
        "spring_left": N_("{seat} {destroyed|True=destroys|*=leaves} the Spring Trap at {square}.")
    }

    def happen(self, table: Table, me: Player, card: Card) -> Flow[None]:
        here = me.square
        yield from lose_hp(table, me, self.price, self.id)
        if not me.alive:
            return
        steps, blocked = (yield from roll(table, me, self.id)), table.blocked(me)
        choices = [f"to {s}" for s in table.grid.radius(here, steps) if s not in blocked]
        square = subject((yield table.ask(me, "destination", choices, self.id, steps=steps)))
        if square != here:
            teleport(table, me, square, self.id)
        destroyed = yield from table.confirm(me, "destroy", self.id)
        if not destroyed:
            leave_on_board(table, here)
        table.announce(self.id, "spring_left", seat=me.seat, destroyed=destroyed, square=here)


class WitchsFeast(Encounter):
    name = N_("Witch's Feast")
    text = N_("Gain {gain} max HP. Then roll a die, and subtract it from your max HP and your HP.")
    ruling = N_(
        "The gain {feast_heals|True=raises your HP too, as any rise in max HP does|False=does not "
        "raise your HP} (`feast_heals`)."
    )
    gain = 4

    def happen(self, table: Table, me: Player, card: Card) -> Flow[None]:
        before = me.hp
        change_stat(table, me, "hp", self.gain, self.id)
        me.hp = me.hp if table.options.feast_heals else before
        die = yield from roll(table, me, self.id)
        fed = me.hp
        change_stat(table, me, "hp", -die, self.id)
        yield from lose_hp(table, me, me.hp - (fed - die), self.id)


class GreedyVault(Encounter):
    name = N_("Greedy Vault")
    text = N_(
        "Your HP drops to {left}. Draw {divisor|2=half|*=1/# of} the item deck, and keep {keeps}."
    )
    ruling = N_("The number drawn is rounded up. The rest are shuffled back.")
    left, divisor, keeps = 1, 2, 2

    def happen(self, table: Table, me: Player, card: Card) -> Flow[None]:
        yield from lose_hp(table, me, me.hp - self.left, self.id)
        draw_several(table, me, table.item_deck, -(-len(table.item_deck) // self.divisor), self.id)
        yield from keep_items(table, me, self.keeps, self.id)


class TreasureCollector(Encounter):
    name = N_("Treasure Collector")
    text = N_(
        "Give up some items, draw {factor|2=twice|*=# times} as many, choose as many as you gave "
        "up, and shuffle cards back into the deck."
    )
    ruling = N_("You keep the chosen ones. All the others, and those that you gave up, go back.")
    factor = 2
    asks = {"give": N_("Give up an item, or stop.")}
    buttons = {"give": N_("Give up {subject}"), "done": N_("Done")}
    says = {"gave_up": N_("{seat} gives up {card|=an item|*=#}.")}

    def happen(self, table: Table, me: Player, card: Card) -> Flow[None]:
        while item := (yield from choose_item(table, me, "give", self.id, "done")):
            me.items.remove(item)
            table.aside.put(item)
            table.refresh(me)
            table.tell(item, self.id, "gave_up", seat=me.seat)
        if count := len(table.aside):
            draw_several(table, me, table.item_deck, count * self.factor, self.id)
            yield from keep_items(table, me, count, self.id)


ALL = (PitTrap, SpikeTrap, SpringTrap, WitchsFeast, GreedyVault, TreasureCollector)
