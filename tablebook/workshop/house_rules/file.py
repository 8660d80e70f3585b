"""The house-rules file: TOML, a setting a line. See docs/design/house-rules.md.

It is read line by line, so that every fault has a line, and a slip of typing can be forgiven.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from unicodedata import normalize

import tomlkit

from tablebook_rules.engine.core.options import Option, describe, flatten, read_options, whole
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import check_size, decode
from tablebook_rules.engine.text.errors import BadFile, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import find_rules
from tablebook_widgets.base.option_rows import rule_heading

FORMAT = "tablebook-house-rules"
VERSION = 1
LIMIT_MB = 1

_HEADER = ("format", "version", "game", "name")
_LONGEST_LINE = 2000
_QUOTED = re.compile(r"""["'“”„‘’＂＇「«](.*?)["'“”‘’＂＇」»]\s*[,;，；]?\s*(?:[#＃].*)?""")
_SECTION = re.compile(r"[\[【]([^\[\]]*)[\]】]\s*(?:#.*)?")
_INVISIBLE = " \t\ufeff\u200b\u00a0\u3000\x1a"
_SPELLINGS = {"yes": "true", "no": "false", "是": "true", "否": "false", "null": "none"}

Contents = tuple[Rules[Any], dict[str, Any], str]


def written(rules: Rules[Any], changes: Mapping[str, Any], name: str) -> str:
    words, known = rules.kit().words, describe(rules.options)
    lines = [
        _remark(_("House rules for {game}.").format(game=words.title or rules.id)),
        _remark(_("Edit them in any text editor. Whatever is not listed is as in the original.")),
    ]
    if words.variant:
        note = _("They are for the variant {variant}. Read them with game={name}().")
        named = note.format(variant=words.variant.credit, name=words.variant.class_name)
        lines.append(_remark(named))
    header = zip(_HEADER, (FORMAT, VERSION, rules.id, name), strict=True)
    lines += [*(f"{key} = {_toml(value)}" for key, value in header), "", "[changes]"]
    for key, value in changes.items():
        option = known[key]
        facts = _("Originally {usual}. Choose from: {values}.")
        if not option.values:
            facts = _("Originally {usual}. A whole number from {low} to {high}.")
        values = ", ".join(map(_toml, option.values))
        usual = _toml(option.default)
        lines += [
            "",
            _remark(f"{words.option(key)} ({rule_heading(option, words)})"),
            _remark(facts.format(usual=usual, values=values, low=option.low, high=option.high)),
            f"{tomlkit.key(key.split('.')).as_string()} = {_toml(value)}",
        ]
    return "\n".join(lines) + "\n"


def _remark(text: str) -> str:
    return f"# {' '.join(text.split())}"


def _toml(value: Any) -> str:
    return str(tomlkit.item("none" if value is None else value).as_string())


def parse(
    data: bytes, file: str, game: str | Rules[Any] | None, limit_mb: float = LIMIT_MB
) -> Contents:
    check_size(file, len(data), limit_mb)
    settings: dict[str, tuple[int, Any]] = {}
    for line, key, value in _settings(decode(data, file), file):
        with _at(file, line):
            if key in settings:
                twice = _("{name} is set twice: here and on line {line}.")
                raise TablebookError(twice.format(name=key, line=settings[key][0]))
            _check_format(key, value)
        settings[key] = line, value
    if "game" not in settings:
        raise BadFile(file, None, _('it names no game. Add a line such as: game = "dragon"'))
    line, named = settings["game"]
    with _at(file, line):
        rules = find_rules(game or _plain(named))
        if _plain(rules.id) != _plain(named):
            wrong = _("These house rules are for {theirs}, not for {ours}.")
            raise TablebookError(wrong.format(theirs=named, ours=rules.id))
    changes = {}
    for key, (line, value) in settings.items():
        if key not in _HEADER:
            with _at(file, line):
                name, setting = _understood(rules, key, value)
            changes[name] = setting
    return rules, changes, str(settings.get("name", (0, ""))[1])


@contextmanager
def _at(file: str, line: int) -> Iterator[None]:
    try:
        yield
    except TablebookError as error:
        raise BadFile(file, line, str(error)) from None


def _check_format(key: str, value: Any) -> None:
    if key == "format" and _plain(value) != FORMAT:
        raise TablebookError(_("this is not a house-rules file."))
    if key == "version" and _number(value) != VERSION:
        cause = _("the format's version is {theirs}, and this Tablebook reads version {ours}.")
        raise TablebookError(cause.format(theirs=value, ours=VERSION))


def _settings(text: str, file: str) -> Iterator[tuple[int, str, Any]]:
    """Each setting's line, dotted name and value."""
    section = ""
    for line, raw in enumerate(re.split(r"\r*\n|\r", text), 1):
        content = raw.strip(_INVISIBLE)
        # Rules pasted from a chat come with its code fence.
        if not content or content.startswith(("#", "＃", "```")):
            continue
        with _at(file, line):
            if line == 1 and content[0] == "{":
                raise TablebookError(_("this is not a house-rules file."))
            if len(content) > _LONGEST_LINE:
                raise TablebookError(_("the line is too long to be a setting."))
            if heading := _SECTION.fullmatch(_plain(content)):
                section = f"{_key(heading[1])}."
                continue
            key, *rest = re.split("[=＝:：]", content, maxsplit=1)
            if not rest or not (value := rest[0].strip(_INVISIBLE)):
                expected = _("a setting reads NAME = VALUE, but this line is “{line}”.")
                raise TablebookError(expected.format(line=content[:60]))
            found = flatten({section + _key(key): _value(value)})
        for name, setting in found.items():
            yield line, _key(name).removeprefix("changes."), setting


def _plain(text: object) -> str:
    """Lower case, with full-width letters, digits and punctuation made ordinary."""
    return normalize("NFKC", str(text)).strip().casefold()


def _key(text: str) -> str:
    return ".".join(part.strip(" \t\"'“”‘’") for part in re.split("[.。]", _plain(text)))


def _value(text: str) -> Any:
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        # Decimals stay as typed, for `_number` to judge.
        return tomllib.loads(f"value = {text}", parse_float=str)["value"]
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    return re.split("[#＃]", text)[0].strip().rstrip(",;，；")


def _number(value: Any) -> Any:
    """The whole number that was meant, or else the value as it is."""
    text = re.sub("[−–]", "-", _plain(value))
    if re.fullmatch(r"[+-]?\d{1,3}[.,]\d{3}", text):
        cause = _("{number} can be read in two ways. Write it with no comma or point.")
        raise TablebookError(cause.format(number=text))
    found = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0*)?", text)
    return int(found[1]) if found else whole(value)


def _understood(rules: Rules[Any], key: str, value: Any) -> tuple[str, Any]:
    known = describe(rules.options)
    option = next((o for o in known.values() if o.name.casefold() == key), None)
    if option is None:
        raise TablebookError(unknown(N_("option"), key, known))
    setting = _meant(option, value)
    read_options(rules.options, {option.name: setting})
    return option.name, setting


def _meant(option: Option, value: Any) -> Any:
    text = _plain(value)
    for spelling in (text, _SPELLINGS.get(text)):
        for allowed in option.values or [option.default]:
            if _plain(allowed) == spelling:
                return allowed
    return _number(value)
