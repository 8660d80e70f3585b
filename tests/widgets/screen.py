"""Use a widget as a person would, without a browser, and read what a browser would be sent."""

import json
import re
from html import unescape

import ipywidgets as widgets

import tablebook as tb
from tablebook_widgets.drawing.canvas import Surface


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def labelled(panel, kind, label, trait="description"):
    return [w for w in visible(panel) if isinstance(w, kind) and getattr(w, trait) == label]


def button(panel, label):
    (found,) = labelled(panel, widgets.Button, label)
    return found


def press(panel, *labels):
    for label in labels:
        assert not button(panel, label).disabled, f"{label} is disabled"
        button(panel, label).click()


def pick(panel, label, value):
    labelled(panel, widgets.Dropdown, label)[0].value = value


def enter(panel, hint, words):
    (field,) = labelled(panel, widgets.Text, hint, "placeholder")
    field.value = words
    field._handle_custom_msg({"event": "submit"}, [])


def upload(panel, name, content):
    (found,) = labelled(panel, widgets.FileUpload, "Upload")
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    found.set_state({"value": [file | {"content": memoryview(content)}]})


def click(panel, *choices):
    """Click the board where it offers each choice."""
    for choice in choices:
        spots = [spot for spot in panel._stage.board.scene.spots if spot.choice == choice]
        panel._stage.board.click(*spots[-1].centre)


def choice_buttons(panel):
    return [w for w in visible(panel) if "tb-choice" in w._dom_classes]


def take_screen(table):
    if table._screen.in_the_open:
        press(table, "Look at my cards")
    press(table, f"I am {table._screen.match.called(table.game.question.seat)}: show my cards")


def make_a_move(table, rng):
    screen, choice = table._screen, rng.choice(table.game.question.choices)
    if screen.curtain or (screen.in_the_open and choice not in screen.open_choices):
        take_screen(table)
    enter(table, "Or type a move, then Enter", choice)


def html(panel):
    shown = (w for w in visible(panel) if isinstance(w, widgets.HTML))
    return " ".join(w.value for w in shown if "tb-aside" not in w._dom_classes)


def text(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html(panel))).split())


def notice(panel):
    return text(panel._ui.notice_box)


def sent(panel):
    """The state of every widget, shown or hidden, and each canvas's frame, without random ids."""
    states = []
    for part in (panel, *panel._ui.parts):
        if isinstance(part, Surface):
            part._manager._send_custom = states.append
            part._repaint()
            del part._manager._send_custom
        else:
            states += part.get_state(), part.layout.get_state()
    return re.sub("[0-9a-f]{32}", "id", json.dumps(states, default=str, ensure_ascii=False))


def live_widgets():
    return set(widgets.widgets.widget._instances)


def bot_game(name, steps=150):
    """The opening of a game between bots."""
    game = tb.new_game(name, 4, seed=5)
    game.run()
    return game.record().branch(min(steps, game.steps - 1))


def skirmish(*choices, ours=("red-dragon", "infantry-5"), theirs=("cavalry-2", "mage-7")):
    """A Dragon game. A has rolled the Swamp, beside B; each has 2 prestige, and C has none."""
    seats = {
        "A": {"prestige": 2, "hand": list(ours)},
        "B": {"prestige": 2, "location": 4, "hand": list(theirs)},
        "C": {"prestige": 0, "location": 9, "hand": []},
    }
    position = {"ring": list(range(2, 13)), "deck": ["infantry-1"], "seats": seats}
    game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2])
    for choice in choices:
        game.play(choice)
    return game


TO_VOTE = ("accept", "accept", "attack B")
TO_DEPLOY = (*TO_VOTE, "vote attacker", "vote defender")
