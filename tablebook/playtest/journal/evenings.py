"""The sections that list what was played: the versions, the games, the players and the files."""

from collections.abc import Mapping, Sequence
from statistics import mean, median
from unicodedata import normalize

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed

from ..report.parts import Listing, Section, short_span
from ..results import stats
from .entry import BOTS, Entry
from .versions import Version
from .wording import NOTHING, day_of, duration, game_label, stars_of


def versions(found: Sequence[Version]) -> Section:
    head = [_("Game"), _("Rules"), _("People's games"), _("Bot games"), _("Turns"), _("Rating")]
    table = Listing(head, layout="wwffff")
    for version in sorted(found, key=lambda version: version.entries[0].game):
        ours = [entry for entry in version.entries if entry.played_by != BOTS]
        turns = [entry.turns for entry in ours if entry.result]
        table.add(
            version.title,
            f"{version.name}\n{version.changes}",
            str(len(ours)),
            str(len(version.entries) - len(ours)),
            f"{mean(turns):.1f}" if turns else NOTHING,
            stars_of([(entry, seat) for entry in ours for seat in entry.humans]),
        )
    note = _(
        "Turns and ratings are averages of people's games, at any number of players. "
        "A game with even one person in it counts among people's games."
    )
    return Section("versions", _("Versions of the rules"), tables=[table], notes=[note])


def games(key: str, title: str, entries: Sequence[Entry], of: Sequence[Version]) -> Section | None:
    names = {entry.number: version.name for version in of for entry in version.entries}
    head = ["", _("Game"), _("Players"), _("Turns"), _("Winner"), _("File")]
    table = Listing(head, layout="wwwfww")
    for entry in reversed(entries):
        winners = listed(map(entry.who, entry.result.winners)) if entry.result else ""
        how = _("At a real table") if entry.is_real_table else ""
        where = " · ".join(filter(None, [day_of(entry), how]))
        table.add(
            game_label(entry),
            f"{entry.title}\n{names[entry.number]}",
            str(len(entry.seats))
            if entry.played_by == BOTS
            else listed(map(entry.who, entry.seats)),
            str(entry.turns),
            (winners or _("Nobody")) if entry.result else _("Not played to the end"),
            f"{entry.file}\n{where}",
            link=entry.link(),
        )
    table.fold(_("Show all {count} games"), 10)
    return Section(key, title, tables=[table]) if entries else None


def seats_by_player(entries: Sequence[Entry]) -> dict[str, list[tuple[Entry, str]]]:
    """Under the first spelling of each name, since Mei and mei are one person. "" is no name."""
    spellings: dict[str, str] = {}
    found: dict[str, list[tuple[Entry, str]]] = {}
    for entry in entries:
        for seat in entry.humans:
            name = entry.names.get(seat, "")
            name = spellings.setdefault(normalize("NFKC", name).casefold(), name)
            found.setdefault(name, []).append((entry, seat))
    return found


def players(entries: Sequence[Entry]) -> Section | None:
    head = [_("Player"), _("Game"), _("Times played"), _("Games won"), _("Typical time")]
    table = Listing([*head, _("Rating"), _("Flags")], layout="wwfffff")
    found = seats_by_player(entries)
    for name in sorted(found, key=lambda name: (not name, -len(found[name]), name)):
        for game in sorted({entry.game for entry, _seat in found[name]}):
            seats = [(entry, seat) for entry, seat in found[name] if entry.game == game]
            times = [t.seconds for entry, seat in seats for t in entry.times if t.seat == seat]
            table.add(
                name or _("No name given"),
                seats[0][0].title,
                str(len(seats)),
                _wins(seats) if name else NOTHING,
                duration(median(times)) if times else NOTHING,
                stars_of(seats),
                str(sum(flag.seat == seat for entry, seat in seats for flag in entry.flags)),
            )
    table.fold(_("Show all {count} rows"), 12)
    note = _(
        "Wins count only games that were played to the end, and have the 95% interval of the win "
        "rate beside them. The time is for one choice."
    )
    return Section("players", _("By player"), tables=[table], notes=[note]) if found else None


def _wins(seats: Sequence[tuple[Entry, str]]) -> str:
    won = [seat in entry.result.winners for entry, seat in seats if entry.result]
    rate = short_span(stats.share(sum(won), len(won)))
    return f"{sum(won)} / {len(won)}\n({rate})" if won else NOTHING


def unreadable(causes: Mapping[str, str]) -> Section | None:
    table = Listing([_("File"), _("Why it was left out")], layout="ww")
    for file, cause in causes.items():
        table.add(file, " ".join(cause.split()))
    table.fold(_("Show all {count} files"))
    title = _("Files that could not be read")
    sentence = _("Files left out of this report: {count}.").format(count=len(causes))
    return Section("unreadable", title, [sentence], [], [table], notable=True) if causes else None


def remarks(entries: Sequence[Entry]) -> Section | None:
    table = Listing([_("File"), ""], layout="ww")
    for entry in entries:
        for copy in entry.copies:
            table.add(copy, _("The same game as {file}, and counted once.").format(file=entry.file))
        if entry.warning:
            table.add(entry.file, entry.warning)
        if not entry.is_whole:
            table.add(entry.file, _("One viewer's copy, so only its log was read."))
        elif not entry.is_observed:
            text = _(
                "Only its log was read, since its code is not at hand or cannot follow it. "
                "Give your own game, variant or cards to tb.Journal, as game=… or cards=[…]."
            )
            table.add(entry.file, text)
    table.fold(_("Show all {count} files"))
    title = _("Copies, and files read in part")
    return Section("remarks", title, tables=[table]) if table.rows else None
