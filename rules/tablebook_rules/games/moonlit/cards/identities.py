"""Identities (身份牌). Their bonuses and skills work only once revealed."""

from tablebook_rules.engine.text.language import N_

from .toolkit import Card, Flow, Identity, Player, Table, check, draw_item, dropper, heal, subject


class Magician(Identity):
    name = N_("Magician")
    text = N_("When you draw, draw {draws} cards and keep one.")
    ruling = N_("This is for single draws of items and encounters. The rest go under the deck.")
    draws = 3

    def draw_count(self, table: Table, me: Player, count: int) -> int:
        return self.draws


class Werewolf(Identity):
    name = N_("Werewolf")
    text = N_("Your backstab does ×{factor} damage, multiplied with the Dagger's.")
    attack, speed, hp = 1, 2, 3
    factor = 2

    def backstab(self, table: Table, me: Player, factor: int) -> int:
        return factor * self.factor


class Vampire(Identity):
    name = N_("Vampire")
    text = N_("After each fight, you return to full HP.")
    ruling = N_("That is after a whole melee, on either side of it, if you are alive.")
    hp = -1

    def after_melee(self, table: Table, me: Player) -> None:
        heal(table, me, self.id)


class Villager(Identity):
    name = N_("Villager")
    text = N_("Villagers may share information, such as by showing cards, but not exchange them.")
    ruling = N_(
        "You may show your hand privately to a revealed Villager at any distance, once a turn "
        "each. Adjacent Villagers may trade as anyone may."
    )
    attack, speed, hp = 1, 1, 1
    says = {"showed": N_("{seat} shows {target} their items{cards|=|*=: #}.")}
    buttons = {"show": N_("Show {subject} my items")}

    def choices(self, table: Table, me: Player, choices: list[str]) -> list[str]:
        shows = [f"show {p.seat}" for p in table.living() if p is not me and p.identity == self.id]
        return choices + [show for show in shows if not table.has_done(me, show)]

    def perform(self, table: Table, me: Player, choice: str) -> None:
        if choice.startswith("show "):
            table.first_time(me, choice)
            friend = table.players[subject(choice)]
            for card in me.items:
                card.known |= friend.eyes
            secret = {"cards": [card.face for card in me.items]}
            audience = table.audience(me, friend)
            table.confide(audience, secret, self.id, "showed", seat=me.seat, target=friend.seat)


class Police(Identity):
    name = N_("Police")
    text = N_("In combat, roll {dice} dice and pick one.")
    ruling = N_("The highest counts: in attack checks, on either side, and in the speed contest.")
    attack = 2
    dice = 2

    def combat_dice(self, table: Table, me: Player, count: int) -> int:
        return self.dice


class Noble(Identity):
    name = N_("Noble")
    text = N_(
        "When you drop an item, roll {dice} dice, and draw an item on a {roll} or more. "
        "Nobles cannot pick up what Nobles dropped."
    )
    ruling = N_(
        "You draw one card if any die is high enough. Only a drop that you choose in your turn "
        "counts, not one at a death, and you roll {noble_rolls_per_turn|1=once|*=up to # times} a "
        "turn (`noble_rolls_per_turn`). The ban binds only revealed Nobles, and covers only drops "
        "made while revealed."
    )
    hp = 3
    dice, roll = 2, 4

    def dropped(self, table: Table, me: Player, card: Card, willingly: bool) -> Flow[None]:
        may_roll = willingly and table.first_time(me, self.id, table.options.noble_rolls_per_turn)
        if may_roll and (yield from check(table, me, self.id, self.dice)) >= self.roll:
            yield from draw_item(table, me, self.id)

    def may_take(self, table: Table, me: Player, allowed: bool, card: Card) -> bool:
        return allowed and dropper(card)[2] != self.id


ALL = (Magician, Werewolf, Vampire, Villager, Police, Noble)
