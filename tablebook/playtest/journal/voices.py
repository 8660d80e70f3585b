"""The sections on how it was for the players: their flags, their ratings, and their pauses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median

from tablebook_rules.engine.play.people import FLAGS
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed

from ..report.charts import figure
from ..report.closer_look import closer_look_at
from ..report.course import question_name
from ..report.parts import Listing, Section
from .entry import SLOWEST, Entry, Timed
from .wording import NOTHING, day_of, duration, game_label


def flags(entries: Sequence[Entry]) -> Section | None:
    found = [(entry, flag) for entry in reversed(entries) for flag in entry.flags]
    if not found:
        return None
    table = Listing(["", _("Moment"), _("Player"), _("Game")], layout="wwww")
    for entry, flag in sorted(found, key=lambda pair: list(FLAGS).index(pair[1].kind)):
        cells = entry.moment(flag.step), entry.who(flag.seat), _game(entry)
        table.add(_(FLAGS[flag.kind]), *cells, link=entry.link(flag.step))
    table.fold(_("Show all {count} flags"), 20)
    counts, pair = Counter(flag.kind for _entry, flag in found), _("{name} ({figure})")
    kinds = [pair.format(name=_(name), figure=counts[k]) for k, name in FLAGS.items() if counts[k]]
    sentence = _("Moments that were flagged: {kinds}.").format(kinds=listed(kinds))
    return Section("flags", _("Flags"), [sentence], [], [table], notable="confusing" in counts)


def ratings(entries: Sequence[Entry]) -> Section | None:
    table = Listing([_("Player"), _("Rating"), _("What they wrote"), _("Game")], layout="wwww")
    stars = []
    for entry in reversed(entries):
        for seat, rating in entry.ratings.items():
            shown = "★" * rating.stars + "☆" * (5 - rating.stars)
            table.add(
                entry.who(seat), shown, rating.note, _game(entry), link=entry.link(entry.steps)
            )
            stars += [rating.stars] if seat in entry.humans else []
    table.fold(_("Show all {count} ratings"), 12)
    sentence = _("People gave {stars} stars out of 5 on average (n = {count}).")
    said = [sentence.format(stars=f"{mean(stars):.1f}", count=len(stars))] if stars else []
    return Section("ratings", _("Ratings and notes"), said, [], [table]) if table.rows else None


def pauses(entries: Sequence[Entry]) -> Iterator[Section]:
    timed = [(each, entry) for entry in entries for each in entry.times]
    timed.sort(key=lambda pair: pair[0], reverse=True)
    for game in sorted({entry.game for _each, entry in timed}):
        yield _by_question([pair for pair in timed if pair[1].game == game])
    head = [_("Question"), _("Time taken"), _("Moment"), _("Player"), _("Game")]
    table = Listing(head, layout="wfwww")
    for each, entry in timed[:SLOWEST]:
        cells = duration(each.seconds), entry.moment(each.step), entry.who(each.seat), _game(entry)
        table.add(_question(entry, each.kind), *cells, link=entry.link(each.step))
    if timed:
        note = _("A long pause may be a hard choice, a negotiation, or a break for tea.")
        yield Section("slowest", _("The slowest choices"), tables=[table], notes=[note])


def _by_question(timed: list[tuple[Timed, Entry]]) -> Section:
    """`timed` has the slowest first."""
    kinds: dict[str, list[tuple[Timed, Entry]]] = {}
    for pair in timed:
        kinds.setdefault(pair[0].kind, []).append(pair)
    times = {kind: [each.seconds for each, _entry in pairs] for kind, pairs in kinds.items()}
    total = sum(map(sum, times.values()))
    head = [_("Question"), _("Typical time"), _("Share of the time"), _("Times asked")]
    table = Listing([*head, _("The slowest")], layout="wffff")
    for kind in sorted(kinds, key=lambda kind: -median(times[kind])):
        (slowest, entry), spent = kinds[kind][0], times[kind]
        share = figure(sum(spent) / total) if total else NOTHING
        cells = duration(median(spent)), share, f"{len(spent):,}", duration(slowest.seconds)
        table.add(_question(entry, kind), *cells, link=entry.link(slowest.step))
    table.fold(_("Show all {count} questions"))
    first, entry = table.rows[0], timed[0][1]
    most = _question(entry, max(times, key=lambda kind: sum(times[kind])))
    sentence = _(
        "People took longest over “{question}”: typically {time}. "
        "In all, the most time went on “{most}”."
    ).format(question=first.label, time=first.cells[0], most=most)
    note = _(
        "A typical time is the median, which one long break does not move. Watch opens the slowest."
    )
    return Section(f"time-{entry.game}", entry.title, [sentence], [], [table], [note])


def _question(entry: Entry, kind: str) -> str:
    return question_name(kind, entry.words, closer_look_at(entry.game).questions)


def _game(entry: Entry) -> str:
    return f"{entry.title}\n{' · '.join(filter(None, [game_label(entry), day_of(entry)]))}"
