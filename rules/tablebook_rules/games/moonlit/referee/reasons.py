"""Why a choice is illegal, told from the view of the seat that tried it."""

from typing import cast

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.engine.text.errors import Reason, SureReason
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences

from ..rules.grid import DIRECTIONS, ORTHOGONAL, grid_of
from ..rules.state import OBSTACLES, Table
from ..rules.turn import BEHIND_CHOICE, costs_action
from ..rules.view_parts import Pawn, parts_of, pawns_in
from .blame import forbidder, forbidding_steps, rule_of

_MOVED = N_("You have already moved this turn.")
_ACTED = N_("You have already spent this turn's action.")
_NO_ITEM = N_("You have no {card:bare} among your items.")
_FORBIDDEN = N_("{card} does not allow that now.")
_NOT_NOW = N_("{card} cannot be used now.")
_APART = N_("{seat} is not next to you. Diagonals do not count.")

# For a choice that only follows another: its rule, and what comes first.
_TOO_SOON = {
    "to": ("M8", N_("Choose “move” and roll the die before you choose a square.")),
    "heading": ("M8", N_("Your heading is chosen just after a move of one step or more.")),
    "aim": ("M17", N_("Use a weapon first, and then aim it.")),
    "target": ("M11", N_("Use an item or a skill first, and then choose its target.")),
}
# Why a card that is otherwise ready cannot be used.
_NO_USE = {
    "landmine": N_("A Landmine is used by dropping it for someone else to pick up."),
    "dagger": N_("{card:the} is already face up, and works by itself."),
    "pogo-stick": N_("{card:the} is already face up, and works by itself."),
    "talisman": N_("The Talisman needs a corpse to revive, and can hold only one living thrall."),
    "rage-potion": N_("You have too little HP to pay for it."),
    "pandoras-book": N_("A scenario has already begun, and there is only one a game."),
    "magic-mirror": N_("There is no face-down card to look at."),
    "alice": N_("Reviving needs a corpse that can be brought back, and HP to pay with."),
    "snow-white": N_("There is no open path to anyone within your reach."),
}
_BARRED = {
    "M11": N_("You cannot pick up a card that you dropped this turn."),
    "noble": N_("A Noble cannot pick up what a Noble dropped."),
    "pinocchio": N_("You can never take that card back."),
}
# By kind of question: its rule, and the steps on which the reasons for refusing an answer rest.
_ASKED_BY = {
    "destination": ("M8", ("destinations", "barriers")),
    "heading": ("M8", ("new_heading", "destinations")),
    "start": ("M3", ("starting_square",)),
    "character": ("M2", ("choose_character", "characters_offered")),
    "identity": ("M5", ("identities_offered",)),
    "offer": ("M12", ("trade",)),
    "request": ("M12", ("trade",)),
}


def explain(view: View, choice: str) -> Reason | None:
    """Each reason is one that holds at this table, or else names the step that replaced it."""
    reason = _explain(_Asked(view, choice), choice)
    return SureReason(reason.rule, reason.text) if reason and view.words.variant else reason


def _explain(asked: "_Asked", choice: str) -> Reason | None:
    kind, verb = asked.question.kind, choice.partition(" ")[0]
    if kind == "turn" and BEHIND_CHOICE.get(verb) in asked.table.steps.off:
        return asked.changed(BEHIND_CHOICE[verb])
    if steps := forbidding_steps(asked.table, asked.question, choice):
        return asked.changed(*steps)
    if power := forbidder(asked.table, asked.question, choice, excused="trapped"):
        return asked.forbidden(power)
    step_rule, steps_behind = _ASKED_BY.get(kind, ("", ()))
    is_answer = any(each.startswith(f"{verb} ") for each in asked.question.choices)
    if is_answer and asked.rule == step_rule and (reason := asked.changed(*steps_behind)):
        return reason
    match kind, choice.split():
        case "turn", words:
            return asked.turn(words)
        case "destination", ["to", square]:
            return asked.blocked(square, asked.rule) or asked.too_far(square)
        case "start", ["start", square]:
            text = _("Start on a square that has no token.")
            return asked.blocked(square, "M3") or Reason("M3", text)
        case "heading", ["heading", way] if way in ORTHOGONAL:
            text = _("No route within your steps ends here with a step {heading}.")
            return asked.say("M8", text, heading=way)
        case "heading", ["heading", _way]:
            return Reason("M8", _("Steps go north, east, south or west."))
        case "aim", ["aim", way] if way in DIRECTIONS and asked.aims_straight():
            return Reason(asked.rule, _("This weapon fires only north, east, south or west."))
        case "target", ["target", seat]:
            return asked.target(asked.named(seat))
        case "character", ["character", card]:
            return asked.character(card)
        case "keep", ["keep", card]:
            return asked.say(asked.rule, _("{card} is not among the cards drawn."), card=card)
        case "offer" | "request", [verb, "nothing"] if verb == kind:
            return Reason("M12", _("A trade must move at least one card."))
        case "offer" | "give", [verb, card] if verb == kind and not asked.holds(card):
            return asked.say(asked.rule, _(_NO_ITEM), card=card)
        case "request", ["request", _place]:
            text = _("Ask for a card that {seat} can give you, by its place, such as {seat}#1.")
            return asked.say("M12", text, seat=asked.question.about["partner"])
    return None


class _Asked:
    """The pawn that is to act. Each method knows that its choice is not on offer."""

    def __init__(self, view: View, choice: str) -> None:
        self.choice = " ".join(w.upper() if w.upper() in SEATS else w for w in choice.split(" "))
        self.view, self.words = parts_of(view), view.words
        self.grid = grid_of(self.view["size"])
        run = run_behind(cast(LiveView, view))
        # For how the cards in play work, which no view holds. No secret is read from it.
        self.table, self.question = cast(Table, run.table), cast(Ask, run.question)
        self.seat, self.rule = self.question.actor, self.question.rule
        self.pawns = pawns_in(self.view)
        self.me = cast(Pawn, self.pawns[self.seat])

    def named(self, pawn: str) -> str:
        return pawn.lower() if pawn.lower() in self.table.pieces else pawn.upper()

    def say(self, rule: str, text: str, **facts: object) -> Reason:
        return Reason(rule, self.words.fill(text, facts))

    def changed(self, *steps: str) -> Reason | None:
        """In the scenario's or the variant's own words, if either replaces any of these steps."""
        scenario = self.table.scenario or ""
        if any(m.replaces.name in steps for m in self.table.kit.scenario_steps.get(scenario, ())):
            told = " ".join(self.words.rule(scenario).text.partition("\n\n")[0].split())
            return Reason(scenario, sentences(self.forbidden(scenario).text, told))
        if not (found := self.words.rewrites_of(*steps)):
            return None
        told = sentences(*(" ".join((each.text or each.credit).split()) for each in found))
        text = _("“{choice}” is not possible under this house rule: {rule}")
        return Reason(found[0].rules[0], text.format(choice=self.choice, rule=told))

    def is_own(self, rule: str) -> bool:
        """A designer's card may have a built-in card's id, and none of its reasons."""
        return rule in self.table.kit.cards and bool(self.table.card(rule).author)

    def forbidden(self, power: str) -> Reason:
        return self.say(rule_of(self.table, power), _(_FORBIDDEN), card=power)

    def aims_straight(self) -> bool:
        return {*self.question.choices} == {f"aim {way}" for way in ORTHOGONAL}

    def turn(self, words: list[str]) -> Reason | None:
        match words:
            case ["move"] if self.view["spent"]["moved"]:
                return self.changed("moves") or Reason("M7", _(_MOVED))
            case ["move"]:
                return self.trapped()
            case ["attack", "corpse", seat]:
                return self.acted() or self.trapped() or self.corpse(seat.upper())
            case ["attack", seat]:
                return self.acted() or self.trapped() or self.neighbour(self.named(seat), "M14")
            case ["chop", square]:
                return self.acted() or self.off_board(square) or self.chop(square)
            case ["trigger"]:
                return self.trigger()
            case ["pickup", number]:
                return self.pickup(number)
            case ["drop" | "use", card, *_rest] if not self.holds(card):
                return self.say("M11", _(_NO_ITEM), card=card)
            case ["drop", _card, *_rest]:
                return Reason("M11", _("Say which way up to drop it: “up” or “down”."))
            case ["use", card]:
                return self.use(card)
            case ["skill"]:
                return self.skill()
            case ["trade", seat] if seat.lower() in self.table.pieces:
                text = _("A neutral piece holds no items, and does not trade.")
                return Reason(self.table.pawn(seat.lower()).character, text)
            case ["trade", seat]:
                return self.neighbour(seat.upper(), "M12") or self.trade(seat.upper())
            case ["show", seat]:
                return self.absent(seat.upper(), "villager") or self.show(seat.upper())
            case ["reveal"] if self.me["revealed"]:
                return Reason("M5", _("Your identity is already revealed."))
            case ["reveal"] if reason := self.changed("may_reveal"):
                return reason
            case ["reveal"]:
                text = _("It is too early: nobody may reveal in round {number}.")
                return self.say("M5", text, number=self.view["round"])
            case [verb, *_rest] if verb in _TOO_SOON:
                rule, text = _TOO_SOON[verb]
                return (self.changed("move") if rule == "M8" else None) or Reason(rule, _(text))
            case [verb, *_rest] if self.words.choice(self.choice) != self.choice:
                # One of a variant's own. A slip of the pen is better met with the list of choices.
                return self.changed("choices")
        return None

    def holds(self, card: str) -> bool:
        return any(item["card"] == card for item in self.me["items"])

    def has_done(self, what: str) -> bool:
        return f"{self.seat} {what}" in self.view["spent"]["done"]

    def acted(self) -> Reason | None:
        me, costs = self.table.players[self.seat], self.table.steps[costs_action]
        # Items and skills have their own cost.
        takes_one = self.choice.startswith(("use", "skill")) or costs(self.table, me, self.choice)
        if not takes_one or not self.view["spent"]["acted"]:
            return None
        return self.changed("actions") or Reason("M7", _(_ACTED))

    def trapped(self) -> Reason | None:
        trap = self.me["conditions"].get("trapped")
        text = _("You are held by {card:the}, and cannot move or attack until you escape.")
        return self.say(trap, text, card=trap) if trap else None

    def stranger(self, seat: str, rule: str) -> Reason | None:
        if seat not in self.pawns and seat not in self.table.pieces:
            return Reason(rule, _("There is no seat {seat} at this table.").format(seat=seat))
        if seat == self.seat:
            return Reason(rule, _("Choose another player, not yourself."))
        return None

    def absent(self, seat: str, rule: str) -> Reason | None:
        if (reason := self.stranger(seat, rule)) or self.table.pawn(seat).alive:
            return reason
        return self.say("M19", _("{seat} is dead."), seat=seat)

    def neighbour(self, seat: str, rule: str) -> Reason | None:
        if reason := self.absent(seat, rule):
            return reason
        if reason := self.changed("targets" if rule == "M14" else "trade_partners"):
            return reason
        beside = self.pawns[seat]["square"] in self.grid.neighbours[self.me["square"]]
        return None if beside else self.say(rule, _(_APART), seat=seat)

    def corpse(self, seat: str) -> Reason:
        if reason := self.stranger(seat, "mermaid"):
            return reason
        if self.view["seats"][seat]["alive"]:
            return self.say("M19", _("{seat} is still alive."), seat=seat)
        for power in self.table.players[seat].powers:
            if power in self.table.kit.hooks["corpse_attacked"] and self.is_own(power):
                text = _("You can attack a corpse only from its square or next to it.")
                return Reason(rule_of(self.table, power), text)
        text = _("You can attack only a corpse that holds a curse, from its square or next to it.")
        return Reason("mermaid", text)

    def target(self, seat: str) -> Reason:
        if self.is_own(self.rule) and seat in self.pawns:
            return self.forbidden(self.rule)
        if reason := self.stranger(seat, self.rule):
            return reason
        if self.rule in ("alice", "talisman"):
            return self.say(self.rule, _("{seat} has no corpse that can be revived."), seat=seat)
        text = _("{seat} is out of your reach.")
        return self.absent(seat, self.rule) or self.say(self.rule, text, seat=seat)

    def off_board(self, square: str) -> Reason | None:
        return None if square in self.grid.places else Reason("M1", self.grid.no_square(square))

    def blocked(self, square: str, rule: str) -> Reason | None:
        if (token := self.view["tokens"].get(square)) in OBSTACLES:
            text = _("{square} is blocked: {thing}.")
            return self.say("M9" if rule == "M8" else rule, text, square=square, thing=token)
        if stuff := self.view["flood"].get(square):
            text = _("{square} can no longer be entered: {thing}.")
            return self.say(self.view["scenario"] or rule, text, square=square, thing=stuff)
        for seat, other in self.pawns.items():
            if other["alive"] and other["square"] == square:
                return self.say(
                    rule, _("{seat} is standing on {square}."), seat=seat, square=square
                )
        return self.off_board(square)

    def too_far(self, square: str) -> Reason:
        is_icy = self.view["scenario"] == "deep-freeze" and not self.is_own("deep-freeze")
        if self.rule == "M8" and is_icy:
            return Reason("deep-freeze", _("You slide in a straight line until you are stopped."))
        if self.is_own(self.rule):
            return self.forbidden(self.rule)
        steps = self.question.about.get("steps", 0)
        distance = self.grid.distance(self.me["square"], square)
        text = (
            _("{square} is {distance} away, and you may go only {steps}.")
            if distance > steps
            else _("The way to {square} is blocked, and you have too few steps to go round.")
        )
        return self.say(self.rule, text, square=square, distance=distance, steps=steps)

    def chop(self, square: str) -> Reason:
        if reason := self.changed("choppable"):
            return reason
        token = self.view["tokens"].get(square)
        if token == "stone":
            return Reason("M9", _("Stones cannot be chopped."))
        if token == "tree":
            return Reason("M9", _("You can chop only a tree next to you. Diagonals do not count."))
        return self.say("M9", _("There is no tree at {square}."), square=square)

    def trigger(self) -> Reason:
        if laid := self.view["laid"].get(self.me["square"]):
            return self.used(laid[0], laid[0])
        return Reason("M10", _("There is no chest or encounter token on your square."))

    def used(self, rule: str, card: str) -> Reason:
        return self.say(rule, _("{card:the} has already been used this turn."), card=card)

    def pickup(self, number: str) -> Reason:
        bars = {str(place): rule for place, rule in enumerate(self.view["spent"]["barred"], 1)}
        if not bars:
            return Reason("M11", _("There is nothing on your square to pick up."))
        if rule := bars.get(number):
            if rule == "M11" and (reason := self.changed("may_pick_up")):
                return reason
            is_usual = rule in _BARRED and not self.is_own(rule)
            return Reason(rule, _(_BARRED[rule])) if is_usual else self.forbidden(rule)
        text = _("Give the card's place in the pile here, from 1 to {count}.")
        return self.say("M11", text, count=len(bars))

    def use(self, card: str) -> Reason:
        places = {place for place, item in enumerate(self.me["items"]) if item["card"] == card}
        if places <= set(self.view["spent"]["used"]):
            return self.changed("may_use") or self.used("M11", card)
        return self.unready(card, self.view["cards"][card].get("cost", "free"))

    def skill(self) -> Reason:
        # A copied skill is the one that a player would mean, unless it works by itself.
        skills = [card for card in (self.me["copied"], self.me["character"]) if card]
        card = next((c for c in skills if self.view["cards"][c].get("active")), None)
        if card is None:
            text = _("{card} has no skill that is used by choice in your turn.")
            return self.say(skills[0], text, card=skills[0])
        if self.has_done(card):
            text = _("You have already used your skill this turn.")
            return self.changed("may_use_skill") or Reason(card, text)
        is_attack = card == "snow-white" and not self.is_own(card)
        return self.unready(card, "attack" if is_attack else "free")

    def unready(self, card: str, cost: str) -> Reason:
        if reason := (cost != "free" and self.acted()) or (cost == "attack" and self.trapped()):
            return reason
        if self.is_own(card):
            return self.say(card, _(_NOT_NOW), card=card)
        if self.me["master"] and card in ("alice", "talisman"):
            return Reason("talisman", _("A thrall revives nobody."))
        # An unknown card has no entry in the rulebook.
        rule = "M11" if card == UNKNOWN else card
        return self.say(rule, _(_NO_USE.get(card, _NOT_NOW)), card=card)

    def trade(self, seat: str) -> Reason:
        if self.has_done(f"trade {seat}"):
            return self.say("M12", _("You have already made {seat} an offer this turn."), seat=seat)
        return Reason("M12", _("Neither of you has an item that the other can take."))

    def show(self, seat: str) -> Reason:
        if self.has_done(f"show {seat}"):
            text = _("You have already shown {seat} your items this turn.")
            return self.say("villager", text, seat=seat)
        return Reason(
            "villager", _("Only a revealed Villager may show items, and only to another.")
        )

    def character(self, card: str) -> Reason:
        if "blank" in self.view["cards"].get(card, ()):
            return self.say("M2", _("{card} is blank: the designer never wrote it."), card=card)
        if any(other["character"] == card for other in self.view["seats"].values()):
            return self.say("M2", _("{card} is already taken."), card=card)
        return self.say("M2", _("{card} is not among the characters on offer."), card=card)
