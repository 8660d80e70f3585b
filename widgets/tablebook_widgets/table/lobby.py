"""The Lobby: start or resume a game without writing any code."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from tablebook_rules.bots import usual_bot
from tablebook_rules.bots.tempers import PACTS, any_negotiator
from tablebook_rules.engine.authoring.lineage import signed, variant_classes, variants_of
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.options import describe, flatten
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.game import Game, set_heading, start_of
from tablebook_rules.engine.play.people import house_rules_name
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.play.upcalls import supplied
from tablebook_rules.engine.records.record import Record, origin_of, rules_at_hand, words_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import OwnCards, find_rules, new_game
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.opener import Opener, Uploader
from tablebook_widgets.base.option_rows import change_rows
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import links_file
from tablebook_widgets.base.variants import cautions, class_name, full_title, variant_named
from tablebook_widgets.drawing import Scene, Spot

from .match import Match
from .presentation import presentation_for
from .table import HUMAN, Table, players_of

_ONLY_A_PICTURE = N_("This is only a picture. Press “Start the game” to play.")


class Lobby(Panel):
    """Choose who plays and start a game, or resume a saved one. `table` is the game on show.

    A game that is played on phones is in `host` instead.

    `options` are the house rules of new games. A resumed game keeps its own.
    A menu offers the game's variants, if the notebook defines any.
    """

    _opener_type: type[Uploader] = Opener
    _table_type: type[Table] = Table
    _can_host = True

    def __init__(
        self,
        game: str | Rules[Any],
        players: int | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        cards: OwnCards = None,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self.table: Table | None = None
        self.host: Any = None
        self._last_host: Any = None
        self._rules = self._given = find_rules(game, cards)
        self._preview = _preview(self._rules, players, options)
        self._options = self._preview.options
        self._changes, self._cards = flatten(options or {}), cards
        ui = self._ui
        self._named = house_rules_name(options)
        self._variants = ui.menu(N_("Rules"), self._vary)
        self._house_rules = ui.html()
        self._title, self._resume_title, self._caption = (ui.html(), ui.html(), ui.html())
        self._count = ui.menu(N_("Players"), self._seat)
        self._seats = {seat: ui.menu(seat, lambda _player: None) for seat in SEATS}
        self._dealing = ui.html()
        self._switches = {
            name: ui.control(
                widgets.Checkbox(self._options[name], indent=False),
                describe(self._rules.options)[name].titles[-1],
                partial(self._switch, name),
            )
            for name in self._rules.optional_rules
        }
        self._seed = ui.field(N_("Seed, to repeat a game (optional)"), self._start)
        self._opener = self._opener_type(self._ui, N_("Resume"), self._resume, self._rules, cards)
        self._picture = ui.surface(lambda _spot: ui.say(_(_ONLY_A_PICTURE)))
        phones = ui.button(N_("Play on phones"), self._start_hosting)
        show(phones, self._can_host)
        label = N_("A game is still running on phones. Return to it")
        self._return = ui.bar(ui.button(label, self._return_to_phones, "tb-main"))
        self._choosing = [
            ui.bar(self._title, ui.language_menu()),
            self._return,
            self._house_rules,
            ui.bar(self._variants, self._count, *self._seats.values()),
            *self._switches.values(),
            self._dealing,
            ui.bar(ui.button(N_("Start the game"), self._start, "tb-main"), phones, self._seed),
            self._resume_title,
            self._opener.widget,
            ui.notice_box,
            self._caption,
            self._picture.widget,
        ]
        self._leave = ui.bar(ui.button(N_("‹ New game"), self._leave_table))
        self.refresh()

    def _seat(self, players: int) -> None:
        self._preview = _preview(self._rules, players, self._options)

    def _switch(self, name: str, is_on: bool) -> None:
        self._changes[name] = self._options[name] = is_on
        self._seat(len(self._preview.seats))

    def _vary(self, name: str) -> None:
        """The house rules hold under each variant, as far as it has their options."""
        found = variant_named(name, self._given) if name else standard(self._given)
        if found is None:
            raise TablebookError(_("The variant {name} is no longer defined.").format(name=name))
        with cautions() as warned:
            rules = found if found is self._given else find_rules(found, self._cards)
        known = describe(rules.options)
        options = {key: value for key, value in self._changes.items() if key in known}
        players = min(rules.players, key=lambda count: abs(count - len(self._preview.seats)))
        self._preview = _preview(rules, players, options)
        self._rules, self._options = rules, self._preview.options
        if warned:
            self._ui.say(warned[0], "trouble")

    def _start(self) -> None:
        if not (self.table or self.host):
            self.table = self._nest(self._table_type(*self._dealt(), language=self._ui.language))

    def _start_hosting(self) -> None:
        if not (self.table or self.host):
            self._host(*self._dealt(), after=self._last_host)

    def _return_to_phones(self) -> None:
        if not self.host and (game := supplied("hosted_game")(self._rules.id)):
            self._host(game)

    def _host(self, *game_and_bots: Any, after: Any = None) -> None:
        host = supplied("host")(*game_and_bots, after=after, language=self._ui.language)
        self.host = self._last_host = self._nest(host)

    def _dealt(self) -> tuple[Game, dict[str, str]]:
        if class_name(self._rules) not in ("", class_name(self._given)):
            self._vary(class_name(self._rules))  # Its cell may have been run again.
        seed = self._seed.value.strip()
        if seed and not seed.isdecimal():
            raise TablebookError(_("The seed must be a whole number, or left empty."))
        number = int(seed[:100]) if seed else None
        options = self._options | ({PACTS: True} if self._needs_pacts() else {})
        game = new_game(self._rules, self._count.value, seed=number, options=options)
        set_heading(game, self._named)
        bots = {seat: self._seats[seat].value for seat in game.seats}
        return game, {seat: bot for seat, bot in bots.items() if bot != HUMAN}

    def _needs_pacts(self) -> bool:
        players = [self._seats[seat].value for seat in self._preview.seats]
        return any_negotiator(players) and not self._options.get(PACTS)

    def _start_at_once(self) -> None:
        self._ui.safely(self._start)

    def _resume(self, record: Record) -> None:
        variant, rules = words_of(record).variant, rules_at_hand(record)
        if variant and rules and class_name(rules) != variant.class_name:
            text = _(
                "This game was played under the variant {variant}, whose code is not here. Run "
                "the cell that defines {name}, and resume again. It replays without."
            )
            raise TablebookError(text.format(variant=variant.credit, name=variant.class_name))
        if (opened := origin_of(record)) and links_file(opened.path).exists():
            self._host(record)
        else:
            self.table = self._nest(self._table_type(record, language=self._ui.language))

    def _leave_table(self) -> None:
        if playing := self.table or self.host:
            playing.close()
        self.table = self.host = None

    def _draw(self) -> None:
        playing = self.table or self.host
        shown = [playing, self._leave, self._ui.notice_box] if playing else self._choosing
        self.children = [*shown, self._ui.style]
        self._title.value = render("heading", text=full_title(self._rules.kit().words))
        show(self._return, self._can_host and bool(supplied("hosted_game")(self._rules.id)))
        self._draw_variants()
        self._resume_title.value = render("heading", text=_("Or resume a saved game"))
        count = len(self._preview.seats)
        set_choices(self._count, [(str(n), n) for n in self._rules.players], count)
        for place, (seat, menu) in enumerate(self._seats.items()):
            player = menu.value or (HUMAN if seat == SEATS[0] else usual_bot(self._rules))
            players = players_of(self._rules).items()
            set_choices(menu, [(_(label), name) for name, label in players], player)
            show(menu, place < count)
        dealing = _("A negotiator is seated, so this game will be played with pacts.")
        self._dealing.value = render("hint", text=dealing)
        show(self._dealing, self._needs_pacts())
        for name, switch in self._switches.items():
            switch.value = self._options[name]
        self._opener.draw()
        rows = change_rows(self._rules, start_of(self._preview).kit)
        changes = "; ".join(f"{what} {was} → {now}" for _rule, what, was, now in rows)
        note = _("House rules: {changes}").format(changes=changes)
        self._house_rules.value = render("hint", text=note)
        show(self._house_rules, bool(rows))
        self._caption.value = render("hint", text=_("The table will look like this:"))
        scene = presentation_for(self._rules.id).board.draw(
            self._preview.view(), tall=self._ui.tall
        )
        self._picture.paint(replace(scene, spots=(Spot(0, 0, scene.width, scene.height),)))

    def _draw_variants(self) -> None:
        found = variants_of(self._given)
        names = {kind.__name__: signed(kind, variant_classes(kind))["name"] for kind in found}
        in_use = filter(None, map(variant_of, (self._given, self._rules)))
        names |= {variant.class_name: variant.name for variant in in_use}
        choices = [(_("Standard"), ""), *((_(label), name) for name, label in names.items())]
        set_choices(self._variants, choices, class_name(self._rules))
        show(self._variants, bool(names))

    def _still(self) -> Scene:
        return presentation_for(self._rules.id).board.draw(self._preview.view(SEATS[0]))


start_at_once = Lobby._start_at_once


def _preview(rules: Rules[Any], players: int | None, options: Mapping[str, Any] | None) -> Game:
    """A game past its set-up, since an empty board looks stuck."""
    game = new_game(rules, players, seed=1, options=options)
    Match(game, presentation_for(rules.id)).set_up()
    return game
