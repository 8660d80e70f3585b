"""A set of house rules: a game's changes from the original."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tablebook_rules.engine.core.options import describe, flatten
from tablebook_rules.engine.play.game import Game, heading_of, rules_of
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.records.files import (
    as_path,
    check_room,
    decode,
    read_bytes,
    write_whole,
)
from tablebook_rules.engine.records.kept_file import Opened
from tablebook_rules.engine.records.record import Record, rules_at_hand, tree_of, words_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, speaking
from tablebook_rules.library import find_rules, load
from tablebook_widgets.base.option_rows import change_rows
from tablebook_widgets.base.variants import full_title

from . import file as house_rules_file


class HouseRules(Mapping[str, Any]):
    """The options that differ from the original, by dotted name. Pass it as any `options=`."""

    _opened: Opened | None = None

    def __init__(
        self, game: str | Rules[Any], options: Mapping[str, Any] | None = None, name: str = ""
    ) -> None:
        self._rules = find_rules(game)
        if isinstance(options, HouseRules):
            if options.game != self.game:
                wrong = _("These house rules are for {theirs}, not for {ours}.")
                raise TablebookError(wrong.format(theirs=options.game, ours=self.game))
            name = name or options.name
        if not isinstance(name, str):
            wrong = _("The name of house rules must be text, not {name!r:.60}.")
            raise TablebookError(wrong.format(name=name))
        self._name = " ".join(name.split())
        self._kit = self._rules.kit(options)
        values = flatten(self._kit.options.model_dump())
        self._changes = {
            key: values[key]
            for key, option in describe(self._rules.options).items()
            if values[key] != option.default
        }

    @classmethod
    def of(cls, game: Game | Record | str | PathLike[str]) -> "HouseRules":
        """The house rules of a game, a record or a saved game's file."""
        if isinstance(game, Game):
            return cls(rules_of(game), game.options, heading_of(game).get("house_rules", ""))
        record = game if isinstance(game, Record) else load(game)
        rules = rules_at_hand(record) or find_rules(record.game)
        # A designer's own cards have no original here, unless they were given to load().
        absent = set(tree_of(record).header["cards"]) - set(rules.own_cards())
        saved = flatten(record.options)
        if words_of(record).variant:  # Nor have a variant's own numbers, without its class.
            saved = {name: saved[name] for name in saved.keys() & describe(rules.options).keys()}
        options = {k: v for k, v in saved.items() if absent.isdisjoint(k.split(".")[1:2])}
        return cls(rules, options, tree_of(record).header.get("house_rules", ""))

    @property
    def game(self) -> str:
        """The game's id."""
        return self._rules.id

    @property
    def name(self) -> str:
        return self._name

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a TOML file that explains itself, all at once or not at all."""
        data = self._encoded()
        check_room(path, len(data), house_rules_file.LIMIT_MB)
        return write_whole(path, data)

    def _encoded(self, remarks: str = "") -> bytes:
        text = house_rules_file.written(self._rules, self, self.name)
        return (f"{text}\n{remarks}" if remarks else text).encode(errors="replace")

    def _remarks(self) -> str:
        """The comments that somebody added to the file that these came from."""
        if self._opened is None:
            return ""
        ours = set()
        for language in LANGUAGES:
            with speaking(language):
                ours |= set(self._encoded().decode().splitlines())
        lines = map(str.strip, decode(self._opened.content, str(self._opened.path)).splitlines())
        theirs = [line for line in lines if set(line) & set("#＃") and line not in ours]
        return "".join(f"{line}\n" if line[0] == "#" else f"# {line}\n" for line in theirs)

    def __getitem__(self, name: str) -> Any:
        return self._changes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)

    def __or__(self, more: Mapping[str, Any]) -> "HouseRules":
        """These house rules with further changes."""
        return HouseRules(self._rules, self._changes | flatten(more), self.name)

    def _heading(self) -> str:
        title = full_title(self._kit.words) or self.game
        return f"{self.name or _('House rules')} · {title}"

    def _unchanged(self) -> str:
        if variant_of(self._rules):
            return _("No changes: these are the variant's own rules.")
        return _("No changes: these are the original rules.")

    def _table(self) -> Markup:
        if not self:
            return Markup("<p>{}</p>").format(self._unchanged())
        head = Markup('<th style="text-align:left">{}</th>')
        cell = Markup('<td style="text-align:left">{}</td>')
        titles = (_("Rule"), _("What changes"), _("Original"), _("House rule"))
        rows = [
            Markup().join(map(cell.format, (*texts, Markup("<b>{}</b>").format(now))))
            for *texts, now in change_rows(self._rules, self._kit)
        ]
        return Markup("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>").format(
            Markup().join(map(head.format, titles)),
            Markup().join(map(Markup("<tr>{}</tr>").format, rows)),
        )

    def _repr_html_(self) -> str:
        # JupyterLab would read a name with two dollar signs as a formula.
        page = Markup('<div class="tex2jax_ignore"><p><b>{}</b></p>{}</div>')
        return str(page.format(self._heading(), self._table()))

    def __repr__(self) -> str:
        rows = change_rows(self._rules, self._kit)
        lines = [f"{what}: {was} → {now} ({rule})" for rule, what, was, now in rows]
        lines = lines or [self._unchanged()]
        return "\n  ".join([self._heading(), *lines])


def read_house_rules(
    path: str | PathLike[str],
    *,
    game: str | Rules[Any] | None = None,
    limit_mb: float = house_rules_file.LIMIT_MB,
) -> HouseRules:
    """Open a house-rules file, or raise BadFile. For a game that is not built in, pass `game`."""
    advice = N_("If you trust the file, open it with tb.read_house_rules() and a higher limit_mb.")
    data = read_bytes(path, limit_mb, advice)
    rules = HouseRules(*house_rules_file.parse(data, str(path), game, limit_mb))
    rules._opened = Opened(as_path(path), data)
    return rules


def rules_behind(house: HouseRules) -> Rules[Any]:
    """The game that they were made for, with any variant and own cards."""
    return house._rules
