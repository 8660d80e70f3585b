"""Characters (角色卡牌)."""

from collections.abc import Iterator
from fractions import Fraction

from tablebook_rules.engine.text.language import N_

from ..rules.unknown_cards import mix_faces
from .toolkit import (
    Blow,
    Card,
    Character,
    Check,
    Condition,
    Flow,
    Plan,
    Player,
    Table,
    at_least,
    change_stat,
    check,
    choose_item,
    choose_target,
    drop_all,
    dropper,
    duel,
    heal,
    hit_odds,
    lose_hp,
    melee,
    melee_plan,
    revivable,
    revive,
    roll,
    set_condition,
    strike,
)


class RedRidingHood(Character):
    name, title = N_("Red Riding Hood"), N_("Crimson Lady")
    text = N_(
        "When another player gains an item, you may duel them. If you win, you look at it, and may "
        "then shuffle an item with it and make them pick one."
    )
    ruling = N_(
        "It works at any range, once for each gain. You add one of your own items; both turn face "
        "down, chance picks theirs, and you keep the other. The swap is not a new gain."
    )
    attack, speed, hp = 3, 5, 5
    asks = {
        "duel": N_("{player} has gained an item. Duel them for a look at it?"),
        "swap": N_("Shuffle one of your items with {player}'s new one?"),
    }
    buttons = {"swap": N_("Shuffle in {subject}")}
    says = {
        "peeked": N_("{seat} looks at {target}'s new item{card|=|*=: #}."),
        "swapped": N_("{seat} shuffles an item with {target}'s, and each takes one."),
        "took_back": N_("{seat} ends up with {card|=one of the two|*=#}."),
    }

    def any_gain(self, table: Table, me: Player, player: Player, card: Card) -> Flow[None]:
        if player is me or card not in player.items:
            return
        wants = yield from table.confirm(me, "duel", self.id, player=player.seat)
        if not wants or not (yield from duel(table, me, player)):
            return
        card.known |= me.eyes
        table.tell(card, self.id, "peeked", seat=me.seat, target=player.seat)
        if mine := (yield from choose_item(table, me, "swap", self.id, "no", player=player.seat)):
            table.announce(self.id, "swapped", seat=me.seat, target=player.seat)
            self._swap(table, [(player, card), (me, mine)])

    def _swap(self, table: Table, held: list[tuple[Player, Card]]) -> None:
        pair = [card for _holder, card in held]
        mix_faces(table, pair)
        for holder, card in held:
            card.known |= holder.eyes
        table.deduce(pair)
        for holder, card in held:
            table.refresh(holder)
            table.tell(card, self.id, "took_back", seat=holder.seat)


class MatchGirl(Character):
    name, title = N_("Match Girl"), N_("Kindling Girl")
    blank = True


class Pinocchio(Character):
    name, title = N_("Pinocchio"), N_("Magic Puppet")
    text = N_(
        "When you die, you may drop all your items and revive at full HP. If you do not drop them, "
        "your max HP falls by {loss}."
    )
    ruling = N_(
        "You revive either way, at once and in place, and the fight ends. Dropping takes at least "
        "one item, and you can never pick those up or trade for them again. At max HP 0 you stay "
        "dead. A trap, a curse or an infection stays with you, and so do your thralls."
    )
    attack, speed, hp = 2, 4, 4
    loss = 1
    asks = {"drop_all": N_("{actor} has fallen. Drop all items, to revive with no loss of max HP?")}
    says = {"stood_up": N_("{seat} stands up again.")}

    def cheat_death(self, table: Table, me: Player) -> Flow[None]:
        choice = yield table.ask(me, "drop_all", ("yes", "no") if me.items else ("no",), self.id)
        if choice == "yes":
            for card in me.items:
                card.marks |= {
                    "barred": card.marks.get("barred", "") + me.seat,
                    "barred_by": self.id,
                }
            yield from drop_all(table, me)
        else:
            change_stat(table, me, "hp", -self.loss, self.id)
        if me.max_hp > 0:
            table.report(self.id, "stood_up", seat=me.seat)
            heal(table, me, self.id)


class UglyDuckling(Character):
    name, title = N_("Ugly Duckling"), N_("Black Swan")
    text = N_("When you are damaged, roll a die, and ignore the damage on a {roll} or more.")
    attack, speed, hp = 2, 7, 4
    roll = 5
    says = {"shrugged": N_("{seat} ignores the damage.")}

    def before_damage(self, table: Table, me: Player, blow: Blow) -> Flow[None]:
        if (yield from check(table, me, self.id)) >= self.roll:
            blow.amount = 0
            table.report(self.id, "shrugged", seat=me.seat)

    def hurt_odds(self, table: Table, me: Player, odds: Fraction) -> Fraction:
        return odds * (1 - at_least(self.roll))


class Alice(Character):
    name, title = N_("Alice"), N_("Mistress of Wonderland")
    text = N_("Drop to {left} HP to revive a dead character at full HP.")
    ruling = N_(
        "You need more than {left} HP. It works once a turn, at any range, and the revived play "
        "for themselves."
    )
    attack, speed, hp = 2, 4, 4
    left = 1

    def can_use(self, table: Table, me: Player) -> bool:
        return me.hp > self.left and bool(revivable(table, me))

    def skill(self, table: Table, me: Player) -> Flow[None]:
        target = yield from choose_target(table, me, revivable(table, me), self.id)
        yield from lose_hp(table, me, me.hp - self.left, self.id)
        yield from revive(table, target, self.id)


class SnowWhite(Character):
    name, title = N_("Snow White"), N_("Ice Princess")
    text = N_("You may attack one target within a path of {reach}.")
    ruling = N_(
        "It is one attack check with your attack, and draws no counter. An adjacent target means "
        "an ordinary melee."
    )
    attack, speed, hp = 1, 5, 4
    reach = 7

    def _path(self, table: Table, me: Player) -> dict[str, int]:
        """The squares from which one more step reaches a target."""
        return table.grid.walk(me.square, self.reach - 1, table.blocked(me)) if self.reach else {}

    def _targets(self, table: Table, me: Player) -> list[Player]:
        grid = table.grid
        near = [p for p in table.pawns() if 0 < grid.distance(me.square, p.square) <= self.reach]
        path = self._path(table, me) if near else {}
        return [p for p in near if any(square in path for square in grid.neighbours[p.square])]

    def can_use(self, table: Table, me: Player) -> bool:
        return not table.acted and table.may(me, "attack") and bool(self._targets(table, me))

    def skill(self, table: Table, me: Player) -> Flow[None]:
        target = yield from choose_target(table, me, self._targets(table, me), self.id)
        table.acted = True
        if target in table.within_reach(me):
            yield from melee(table, me, target)
        else:
            yield from strike(table, me, target, table.stat(me, "attack"), self.id)

    def plans(self, table: Table, me: Player) -> Iterator[Plan]:
        yield Plan(None, list(table.grid.walk(me.square, self.reach, table.blocked(me)))[1:])
        for target in self._targets(table, me):
            then, odds = f"target {target.seat}", hit_odds(table, me, target)
            if target in table.within_reach(me):
                yield melee_plan(table, me, target, then)
            else:
                yield Plan(then, [target.square]).threaten(
                    table, target, odds, table.stat(me, "attack")
                )


class Cinderella(Character):
    name, title = N_("Cinderella"), N_("Grey Recluse")
    blank = True


class Cursed(Condition):
    """Its value holds the seats whose corpses keep the curse up."""

    name = N_("Cursed")

    def turn_starts(self, table: Table, me: Player) -> Flow[None]:
        yield from lose_hp(table, me, self.card.loss, self.card.id)


class Cursing(Condition):
    name = N_("Source of a curse")
    outlives = True

    def corpse_attacked(self, table: Table, me: Player) -> None:
        for player in table.living():
            sources = player.conditions.get(Cursed.id, "")
            set_condition(table, player, Cursed.id, sources.replace(me.seat, ""))
        set_condition(table, me, self.id, False)
        table.announce(self.card.id, "curse_lifted", seat=me.seat)

    revived = corpse_attacked


class Mermaid(Character):
    name, title = N_("Mermaid"), N_("Ocean's Heir")
    text = N_(
        "When you die, roll a die, and curse everyone in a radius (the squares reachable in steps) "
        "around the last source of damage. The cursed lose {loss} HP before acting each turn, "
        "until your corpse is attacked."
    )
    ruling = N_(
        "The radius is the die, counted round obstacles. It includes the killer; with no living "
        "source it centres on you. The loss comes at the start of each of their turns, and can "
        "kill. Anyone on or next to the corpse may attack it: that costs the action and lifts the "
        "curse for all, as does your revival. If the corpse is destroyed, the curse stays. Two "
        "curses cost no more than one."
    )
    attack, speed, hp = 2, 4, 4
    loss = 1
    brings = (Cursed, Cursing)
    says = {
        "cursed": N_("{seat}'s curse falls on {victims|=nobody|*=#}."),
        "curse_lifted": N_("{seat}'s curse is lifted."),
    }

    def dying(self, table: Table, me: Player) -> Flow[None]:
        radius = yield from check(table, me, self.id)
        source = table.pawn(me.hurt_by) if me.hurt_by else None
        centre = source if source and source.hp else me
        area = table.grid.walk(centre.square, radius, table.obstacles())
        victims = [player for player in table.living() if player.hp and player.square in area]
        for victim in victims:
            set_condition(table, victim, Cursed.id, victim.conditions.get(Cursed.id, "") + me.seat)
        set_condition(table, me, Cursing.id, bool(victims))
        table.report(self.id, "cursed", seat=me.seat, victims=[victim.seat for victim in victims])


class Mulan(Character):
    name, title = N_("Mulan"), N_("Heroine")
    text = N_("She has no skill, as written.")
    ruling = N_("Keep her stats as printed, however strong.")
    attack, speed, hp = 8, 6, 8


class Stepmother(Character):
    name, title = N_("Stepmother"), N_("Prophet Queen")
    text = N_(
        "When a dropped item is picked up, you copy the picker's skill. You lose it if you are "
        "attacked."
    )
    ruling = N_(
        "It is for items that you dropped and another player picks up, and copies their "
        "character's skill. You keep only the latest copy. You lose it when attacked, hit or miss, "
        "a blow in return included, and when you die."
    )
    attack, speed, hp = 2, 4, 5
    says = {
        "copied": N_("{seat} copies the skill of {card}."),
        "lost_copy": N_("{seat} loses the copied skill."),
    }

    def any_pickup(self, table: Table, me: Player, player: Player, card: Card) -> None:
        if player is not me and dropper(card)[0] == me.seat:
            me.copied = player.character
            table.refresh(me)
            table.announce(self.id, "copied", seat=me.seat, card=me.copied)

    def attacked(self, table: Table, me: Player, attacker: Player) -> None:
        if me.copied:
            me.copied = None
            table.refresh(me)
            table.announce(self.id, "lost_copy", seat=me.seat)


class JiGong(Character):
    name, title = N_("Ji Gong"), N_("Holy Fool")
    text = N_(
        "When a player makes a check, you may pay {price} HP to duel them. If you win, you may "
        "roll the check yourself, look, and choose whether your result replaces theirs. On "
        "yourself, you roll twice, and the check counts as a success if the second is higher."
    )
    ruling = N_(
        "Checks are the dice of attack checks, aiming and dodging, trap escapes and skills; not "
        "duels, votes, moves, speed contests or your own replacement. It works once a check, on "
        "one die, after all its dice are seen, and you need more than {price} HP. Of the Police's "
        "dice, you replace the one that counts. Departing from the letter, winning against "
        "yourself earns the same replacement roll, since not every check has a success."
    )
    attack, speed, hp = 3, 5, 6
    price = 1
    asks = {
        "challenge": N_("{seats} rolled {values}. Pay {price} HP to duel for a die?"),
        "which_die": N_("Which die will you duel for?"),
        "replace": N_("Replace {player}'s {old} with your {new}?"),
    }
    buttons = {"challenge": N_("Die {1}: {2}'s {3}")}
    says = {"replaced": N_("{seat} turns {target}'s {old} into a {new}.")}

    def any_check(self, table: Table, me: Player, check: Check) -> Flow[None]:
        if me.hp <= self.price:
            return
        seats, values = [die.player.seat for die in check.dice], [die.value for die in check.dice]
        about = {"seats": seats, "values": values, "price": self.price, "check": check.rule}
        if not (yield from table.confirm(me, "challenge", self.id, **about)):
            return
        dice = {f"challenge {n} {d.player.seat} {d.value}": d for n, d in enumerate(check.dice, 1)}
        die = check.dice[0]
        if len(dice) > 1:
            die = dice[(yield table.ask(me, "which_die", list(dice), self.id, **about))]
        yield from lose_hp(table, me, self.price, self.id)
        if not (yield from duel(table, me, die.player)):
            return
        change = {"old": die.value, "new": (yield from roll(table, me, self.id))}
        about |= change | {"player": die.player.seat, "place": check.dice.index(die)}
        if (yield from table.confirm(me, "replace", self.id, **about)):
            die.value = change["new"]
            table.report(self.id, "replaced", seat=me.seat, target=die.player.seat, **change)


ALL = (
    RedRidingHood,
    MatchGirl,
    Pinocchio,
    UglyDuckling,
    Alice,
    SnowWhite,
    Cinderella,
    Mermaid,
    Mulan,
    Stepmother,
    JiGong,
)
