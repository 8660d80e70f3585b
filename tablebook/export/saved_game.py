"""A saved game as one HTML file, which steps through with no Python and no network."""

from os import PathLike
from pathlib import Path
from typing import Any

from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.moments import moment_of
from tablebook_rules.engine.records.files import write_whole
from tablebook_rules.engine.records.record import Record, tree_of, words_of
from tablebook_rules.engine.text.language import current_language, speaking
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import load
from tablebook_widgets.base.markup import templates
from tablebook_widgets.base.variants import changed_rules, full_title
from tablebook_widgets.drawing.svg import Flipbook
from tablebook_widgets.replay.remarks import named
from tablebook_widgets.replay.timeline import Timeline
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.stage import viewer_choices


def write_replay(
    record: Record | str | PathLike[str],
    path: str | PathLike[str],
    viewer: str | None = None,
    language: str | None = None,
) -> Path:
    """Write the game as a viewer saw it, the spectator by default.

    The file has the record's comments, and no other secret. `#step=120` after its address opens it
    at that step, as this viewer counts them: the referee's count is the record's own.
    """
    with speaking(language):
        page = replay_page(record if isinstance(record, Record) else load(record), viewer)
        return write_whole(path, page.encode(errors="replace"))


def replay_page(record: Record, viewer: str | None) -> str:
    viewer = viewer or (SPECTATOR if SPECTATOR in record.viewers else record.viewers[0])
    timeline, board, words = (
        Timeline(record, viewer),
        presentation_for(record.game).board,
        words_of(record),
    )
    book, remarks = Flipbook(), timeline.remarks()
    steps: list[dict[str, Any]] = []
    for stop, step in enumerate(timeline.steps):
        view = timeline.view(stop)
        scene = board.draw(view)
        log = [[e.kind == "turn", e.rule, str(e)] for e in record.events(viewer, step)]
        said = [[remark.kind, str(remark)] for remark in remarks.get(stop, ())]
        shown = {"shapes": book.add(scene), "caption": scene.caption, "moment": moment_of(view)}
        steps.append(shown | {"log": log, "said": said})
    cited = {rule for step in steps for _is_turn, rule, _text in step["log"]}
    changed = changed_rules(words)
    blank, shapes = book.written(scene)
    page = templates("tablebook.export").get_template("saved_game.html")
    return page.render(
        language=current_language(),
        title=full_title(words),
        viewer=viewer_choices([viewer], words)[0][0],
        bots=", ".join(record.bots),
        occasion=" · ".join(filter(None, _occasion(record, viewer))),
        board=blank,
        game={"shapes": shapes, "steps": steps},
        rules=[rule for rule in words.rules.values() if rule.id in {*cited, *changed}],
        changed=changed,
    )


def _occasion(record: Record, viewer: str) -> list[str]:
    """The title has any variant's name already."""
    when = record.started_at if record.names or viewer == REFEREE else None  # as in a seat's copy
    return [
        f"{when:%Y-%m-%d}" if when else "",
        tree_of(record).header.get("house_rules", ""),
        listed(named(record, seat) for seat in record.names),
    ]
