"""Scenarios (剧本): seven of the 36 timelines are written, and three more have titles."""

from dataclasses import replace

from tablebook_rules.engine.text.language import N_

from .toolkit import (
    ORTHOGONAL,
    Condition,
    Effect,
    Flow,
    Listed,
    Player,
    Routes,
    Scenario,
    Table,
    drop_all,
    flood,
    lose_hp,
    set_condition,
)

CATEGORIES = (
    N_("Disaster"),
    N_("Chaos"),
    N_("Unnamed"),
    N_("War"),
    N_("Mutation"),
    N_("Same Boat"),
)


class _Flood(Scenario):
    """Covers the board, a few rows after each round. `notes["next"]` warns of the next ones."""

    has_goal = True
    stuff = "lava"
    rows = 1

    def depth(self, table: Table, square: str) -> int:
        """How many rows are covered before this square's."""
        raise NotImplementedError

    def begin(self, table: Table) -> Effect:
        self._warn(table, self.rows)
        return None

    def _warn(self, table: Table, rows: int) -> None:
        squares = [
            s for s in table.grid.places if s not in table.flood and self.depth(table, s) < rows
        ]
        table.notes |= {"rows": rows, "next": squares}

    def round_ends(self, table: Table) -> Flow[None]:
        yield from flood(table, table.notes["next"], self.stuff, self.id)
        self._warn(table, table.notes["rows"] + self.rows)


class Eruption(_Flood):
    name, slot = N_("Eruption"), (1, 1)
    text = N_(
        "Lava comes from the edge nearest to the player who is closest to an edge, "
        "{rows|1=a row|*=# rows} after each round, “from the current row”. Touching it kills. The "
        "last survivor wins."
    )
    ruling = N_(
        "It starts on the edge row, at the end of the current round. Tied edges are chosen at "
        "random. Its squares cannot be entered, though shots cross them, and it destroys tokens, "
        "items and corpses. No skill escapes or undoes this death."
    )
    asks = {"pick eruption": N_("Which edge came up for the lava?")}
    says = {"erupted": N_("The lava will come from the {edge}.")}

    def begin(self, table: Table) -> Flow[None]:
        gaps = [table.grid.from_edges(player.square) for player in table.living()]
        nearest = {edge: min(gap[edge] for gap in gaps) for edge in ORTHOGONAL}
        edges = [edge for edge in ORTHOGONAL if nearest[edge] == min(nearest.values())]
        table.notes["edge"] = (
            edges[0] if len(edges) == 1 else (yield from table.pick(edges, self.id))
        )
        table.announce(self.id, "erupted", edge=table.notes["edge"])
        yield from super().begin(table) or ()

    def depth(self, table: Table, square: str) -> int:
        return table.grid.from_edges(square)[table.notes["edge"]]


class Tsunami(_Flood):
    name, slot = N_("Tsunami"), (1, 2)
    text = N_("As the Eruption, but water comes from all sides inward.")
    ruling = N_("It takes {rows|1=one ring|*=# rings} a round.")
    stuff = "water"

    def depth(self, table: Table, square: str) -> int:
        return min(table.grid.from_edges(square).values())


class Earthquake(_Flood):
    name, slot = N_("Earthquake"), (1, 3)
    text = N_("The Tsunami in reverse.")
    ruling = N_(
        "The ground opens from the central 2×2 outward, {rows|1=one ring|*=# rings} a round. On a "
        "board of odd size, it starts from the central square."
    )
    stuff = "chasm"

    def depth(self, table: Table, square: str) -> int:
        return (table.grid.size - 1) // 2 - min(table.grid.from_edges(square).values())


class DeepFreeze(Scenario):
    name, slot = N_("Deep Freeze"), (1, 4)
    text = N_("Moves go in one of four directions, until an obstacle.")
    ruling = N_(
        "Speed is ignored. Edges and pawns stop you too, and there is no jumping. You may stay "
        "where you are."
    )

    def routes(self, table: Table, me: Player, routes: Routes, steps: int) -> Routes:
        slides, blocked = Listed({me.square: []}), table.blocked(me)
        for heading in ORTHOGONAL:
            line = table.grid.line(me.square, heading)
            length = next((n for n, square in enumerate(line) if square in blocked), len(line))
            if length:
                slides.add(line[length - 1], heading)
        return slides


class Heat(Scenario):
    name, slot = N_("Heat"), (1, 5)
    text = N_("No move is longer than {limit}.")
    ruling = N_("The limit comes after weight. Teleports are exempt.")
    limit = 3

    def steps(self, table: Table, me: Player, steps: int) -> int:
        return min(steps, self.limit)


class Mutant(Condition):
    name = N_("Mutant")


class _Mutation(Scenario):
    has_goal = True
    brings = (Mutant,)
    asks = dict.fromkeys(("pick zombie-tide", "pick rabies"), N_("Who came up as the mutant?"))
    says = {"mutated": N_("{seat} becomes a mutant.")}

    def begin(self, table: Table) -> Flow[None]:
        seat = yield from table.pick([p.seat for p in table.living() if not p.master], self.id)
        self.mutate(table, table.players[seat])
        table.notes["mutant"] = seat

    def mutate(self, table: Table, player: Player) -> None:
        set_condition(table, player, Mutant.id)
        table.announce(self.id, "mutated", seat=player.seat)


class ZombieTide(_Mutation):
    name, slot = N_("Zombie Tide"), (5, 1)
    text = N_(
        "The mutant loses {loss} HP each turn, and gains {gain} on hitting an uninfected "
        "character. The last survivor wins."
    )
    ruling = N_(
        "The loss comes at the start of their turn. The gain may pass max HP, and comes even if "
        "the damage is ignored. The victim {zombie_spreads|True=becomes a mutant too|False=stays "
        "as they are} (`zombie_spreads`). A final death ends an infection."
    )
    loss, gain = 1, 10
    says = {**_Mutation.says, "fed": N_("{seat} feeds on {target}, and has {hp} HP.")}

    def turn_starts(self, table: Table, me: Player) -> Flow[None]:
        if Mutant.id in me.conditions:
            yield from lose_hp(table, me, self.loss, self.id)

    def hit(self, table: Table, me: Player, victim: Player) -> None:
        if Mutant.id in me.conditions and Mutant.id not in victim.conditions:
            me.hp += self.gain
            table.report(self.id, "fed", seat=me.seat, target=victim.seat, hp=me.hp)
            if table.options.zombie_spreads:
                self.mutate(table, victim)


class Virus(Scenario):
    name, slot, blank = N_("Virus"), (5, 2), True


class Rabies(_Mutation):
    name, slot = N_("Rabies"), (5, 3)
    text = N_(
        "The mutant drops all items and {factor|2=doubles|*=multiplies by #} all stats. They win "
        "by killing the others, and the others win by killing them."
    )
    ruling = N_(
        "That is attack, speed, max HP and HP, after identity bonuses, even if those come later. "
        "Other later changes are not multiplied. The mutant may take items again. All the others "
        "must die. Any final death of the mutant is a win for all the rest, dead or alive."
    )
    factor = 2

    def begin(self, table: Table) -> Flow[None]:
        yield from super().begin(table)
        mutant = table.players[table.notes["mutant"]]
        yield from drop_all(table, mutant)
        hp, table.notes["rabid"] = mutant.hp, True
        for change in mutant.changes[:]:
            extra = change.amount * (self.factor - 1)
            mutant.changes.append(replace(change, source=self.id, amount=extra))
        table.refresh(mutant)
        mutant.hp = hp * self.factor

    def stat(self, table: Table, me: Player, value: int, name: str) -> int:
        is_rabid = "rabid" in table.notes and me.seat == table.notes["mutant"]
        return value * self.factor if is_rabid else value

    def winners(self, table: Table) -> list[Player] | None:
        mutant = table.players[table.notes["mutant"]]
        if not mutant.alive:
            return [player for player in table.players.values() if player is not mutant]
        living = table.living()
        return living if all(table.lord(player) is mutant for player in living) else None


class TheEnd(Scenario):
    name, slot, blank = N_("The End"), (5, 5), True


class Deity(Scenario):
    name, slot, blank = N_("Deity"), (5, 6), True


ALL = (Eruption, Tsunami, Earthquake, DeepFreeze, Heat, ZombieTide, Virus, Rabies, TheEnd, Deity)
