"""What people at one screen say of a game: flags as it goes, and a rating each at its end."""

from functools import partial

import ipywidgets as widgets

from tablebook_rules.engine.play.game import FLAGS, moment_of, ratings_of
from tablebook_rules.engine.play.people import Rating
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import Frame, set_choices, set_look, show
from tablebook_widgets.base.markup import render

from .screen import Screen
from .stage import Stage


class Feedback:
    """Goes between the dock and the tabs of a stage that has been laid out."""

    def __init__(self, stage: Stage, screen: Screen) -> None:
        self._ui = ui = stage.ui
        self._screen = screen
        # The human who was last asked. Flags are theirs, unless the menu is set to another.
        self._asked: str | None = None
        self._who = ui.menu(N_("Who flags it"), None, "tb-unlabelled", "tb-grow")
        self._label = ui.html()
        flags = [ui.button(label, partial(self._flag, kind)) for kind, label in FLAGS.items()]
        self._flags = ui.bar(self._label, self._who, *flags).add_class("tb-flags")
        self._heading = ui.html()
        self._rows = {seat: _RatingRow(ui, screen, seat) for seat in screen.match.game.seats}
        rows = (row.widget for row in self._rows.values())
        self._ratings = ui.column(self._heading, *rows, look="tb-ratings")
        dock, *tabs = stage.side.children
        stage.side.children = [dock, self._flags, self._ratings, *tabs]

    def _flag(self, kind: str) -> None:
        match = self._screen.match
        match.game.flag(self._who.value, kind)
        match.keep_safe()
        text = _("Flagged “{flag}” for {seat}: {moment}.")
        who, moment = self._screen.match.called(self._who.value), moment_of(match.game.view())
        self._ui.say(text.format(flag=_(FLAGS[kind]), seat=who, moment=moment))

    def draw(self, is_wanted: bool) -> None:
        screen, game = self._screen, self._screen.match.game
        people = [seat for seat in game.seats if seat in screen.match.people]
        who, asked = self._who.value, screen.sharer or screen.viewer
        if asked in people and asked != self._asked:
            who = self._asked = asked
        who = who if who in people else next(iter(people), None)
        # The letter first, since a narrow menu shows no more.
        labels = [(f"⚑ {seat} {game.names.get(seat, '')}".strip(), seat) for seat in people]
        set_choices(self._who, labels, who)
        # There is room for only one of these.
        show(self._who, len(people) > 1)
        show(self._label, len(people) == 1)
        self._label.value = render("hint", text=_("Flag this:"))
        is_wanted, is_over = is_wanted and bool(people), game.question is None
        show(self._flags, is_wanted and not is_over)
        show(self._ratings, is_wanted and is_over)
        if is_over:
            self._heading.value = render("heading", text=_("How was the game?"))
            ratings = ratings_of(game)
            for seat, row in self._rows.items():
                show(row.widget, seat in people)
                row.draw(ratings.get(seat))


class _RatingRow:
    def __init__(self, ui: Frame, screen: Screen, seat: str) -> None:
        self._screen, self._seat = screen, seat
        self._shown: Rating | None = None
        self._name = ui.html("tb-grow")
        self._stars = [ui.button("", partial(self._rate, n), "tb-star") for n in range(1, 6)]
        self._note = widgets.Text(continuous_update=False)
        ui.labelled(self._note, N_("What would you change? Then Enter"), "placeholder")
        ui.control(self._note, "", self._write, "tb-row")
        self.widget = ui.bar(self._name, *self._stars, self._note)

    def _rate(self, stars: int) -> None:
        self._screen.match.game.rate(self._seat, stars, self._note.value)
        self._screen.match.keep_safe()

    def _write(self, _note: str) -> None:
        if self._shown:
            self._rate(self._shown.stars)

    def draw(self, rating: Rating | None) -> None:
        self._name.value = render("hint", text=self._screen.match.called(self._seat))
        for count, star in enumerate(self._stars, 1):
            is_given = rating is not None and count <= rating.stars
            star.description = "★" if is_given else "☆"
            star.tooltip = _("{count} out of 5").format(count=count)
            set_look(star, "tb-given", is_given)
        # A note that was refused stays in its field, to be mended.
        if rating and rating != self._shown:
            self._note.value = rating.note
        self._shown = rating
        show(self._note, rating is not None)
