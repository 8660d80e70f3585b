"""The items that are aimed."""

from tablebook_rules.engine.text.language import N_

from .toolkit import (
    ORTHOGONAL,
    Card,
    Flow,
    Item,
    Lane,
    Plan,
    Player,
    Table,
    aim,
    aimed_plans,
    aimed_shot,
    face_death,
    land,
    lane,
    melee,
    strike,
    teleport,
    turned,
    volley_plan,
)


class _Gun(Item):
    """Fires along orthogonal lanes, with an attack check on the first pawn in each (M15)."""

    cost = "attack"
    weight = 1
    damage = 2
    says = {"hit_nothing": N_("The shot meets nobody.")}

    def lanes(self, table: Table, me: Player, direction: str) -> list[Lane]:
        raise NotImplementedError

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        direction = yield from aim(table, me, self.id, ORTHOGONAL)
        targets = [each.target for each in self.lanes(table, me, direction) if each.target]
        if not targets:
            table.report("M15", "hit_nothing")
        for target in targets:
            if target.alive and me.alive:
                table.report("M15", "shot_at", seat=me.seat, target=target.seat)
                yield from strike(table, me, target, self.damage, self.id)

    def plans(self, table: Table, me: Player) -> list[Plan]:
        return [
            volley_plan(table, me, d, self.lanes(table, me, d), self.damage) for d in ORTHOGONAL
        ]


class Pistol(_Gun):
    name = N_("Pistol")
    text = N_("Damage {damage}. Reach +{reach} lengthwise. It can be blocked.")
    ruling = N_(
        "The plus extends the usual reach of 1. It attacks the first pawn within that reach, in an "
        "orthogonal line."
    )
    reach = 5

    def lanes(self, table: Table, me: Player, direction: str) -> list[Lane]:
        return [lane(table, table.grid.line(me.square, direction)[: 1 + self.reach])]


class Shotgun(_Gun):
    name = N_("Shotgun")
    text = N_(
        "Damage {damage}. Reach +{width} sideways and +{reach} lengthwise. It can be blocked."
    )
    ruling = N_(
        "The pluses extend the one square ahead, in an orthogonal direction: as printed, that is "
        "three lanes wide and two deep. The first pawn in each lane is attacked, from your left to "
        "your right. An odd extra lane goes on the right."
    )
    width, reach = 2, 1

    def lanes(self, table: Table, me: Player, direction: str) -> list[Lane]:
        line = table.grid.line
        left = line(me.square, turned(direction, -2))[: self.width // 2]
        right = line(me.square, turned(direction, 2))[: (self.width + 1) // 2]
        starts = [*reversed(left), me.square, *right]
        return [lane(table, line(start, direction)[: 1 + self.reach]) for start in starts]


class SniperRifle(Item):
    name = N_("Sniper Rifle")
    text = N_("Aim, and do {damage} damage to the first player in the line. It can be blocked.")
    cost = "attack"
    weight = 2
    damage = 5

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        target, _direction, dodged = yield from aimed_shot(table, me, self.id)
        if target:
            yield from land(table, me, target, None if dodged else self.damage, self.id)
            yield from face_death(table, target, self.id)

    def plans(self, table: Table, me: Player) -> list[Plan]:
        return aimed_plans(table, me, self.damage)


class FishingRod(Item):
    name = N_("Fishing Rod")
    text = N_("Aim, and pull a character in front of you. You strike first.")
    ruling = N_(
        "They come to the adjacent square on the line, and a melee follows. On a diagonal, they "
        "come to an orthogonal neighbour on that side, the one to your left first. If no such "
        "square is free, nothing happens. Someone trapped stays trapped."
    )
    cost = "attack"
    weight = 1
    says = {"snagged": N_("There is no free square to pull {target} to.")}

    def use(self, table: Table, me: Player, card: Card) -> Flow[None]:
        target, direction, dodged = yield from aimed_shot(table, me, self.id)
        if target is None:
            return
        if dodged:
            yield from land(table, me, target, None, self.id)
            return
        sides = [direction] if direction in ORTHOGONAL else [turned(direction, n) for n in (-1, 1)]
        squares = [table.grid.towards[me.square][side] for side in sides]
        if free := [square for square in squares if square not in table.blocked(target)]:
            teleport(table, target, free[0], self.id)
            yield from melee(table, me, target)
        else:
            table.report(self.id, "snagged", target=target.seat)

    def plans(self, table: Table, me: Player) -> list[Plan]:
        return aimed_plans(table, me, 0)
