"""A game's card tables, taken from its options, and all that people call their parts."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar
from unicodedata import normalize

from tablebook_rules.engine.core.options import Option, describe
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, speaking

T = TypeVar("T")
Card = tuple[str, str]  # its table, and its id

# Columns that hold no number. No option's name has a space.
ID, NAME, NOTES = "the id", "the name", "the notes"
NOTHING = N_("none")

_HEADINGS = {
    ID: "id card-id key 编号 代号 标识",
    NAME: "name card card-name title character identity item encounter scenario location "
    "english chinese english-name chinese-name 名称 名字 姓名 卡名 牌名 卡牌 卡牌名称 称号 "
    "中文名 英文名 角色 角色名 角色名称 人物 身份 物品 道具 奇遇 剧本 地点",
    NOTES: "note notes comment comments remark remarks text description skill ruling author no "
    "备注 注释 说明 描述 技能 效果 作者 序号",
    "attack": "atk 攻 攻击力",
    "speed": "spd 速 移速",
    "hp": "health life hit-points max-hp 血 血量 生命值 体力",
    "weight": "负重",
    "copies": "count quantity 数量",
    "reach": "range 范围",
    "life": "hp 生命 生命值 血量",
    "prestige": "声望",
    "discard": "discards 弃牌",
    "ban": "banned 禁入",
}
_VALUES: dict[object, str] = {
    None: "none no nothing null n/a 无 没有",
    True: "true yes 1 是",
    False: "false no 0 否",
}


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A name without its case, width, spacing and punctuation."""
    return "".join(filter(str.isalnum, normalize("NFKC", text).casefold()))


def look_up(text: str, known: Mapping[str, set[T]]) -> set[T]:
    """What the text can mean. In "Mulan (花木兰)", every part must mean the same."""
    if key(text) in known or len(text) > 80:
        return known.get(key(text), set())
    parts = re.split(r"[()/]|([\u3400-\u9fff]+)", normalize("NFKC", text))
    meanings = [known.get(key(part), set()) for part in parts if part and key(part)]
    return set.intersection(*meanings) if meanings else set()


def _translations(*texts: str) -> set[str]:
    found: set[str] = set()
    for language in LANGUAGES:
        with speaking(language):
            found.update(_(text) for text in texts if text)
    return found


def _learn(known: dict[str, set[T]], names: Iterable[str], meaning: T) -> None:
    for name in filter(None, map(key, names)):
        known.setdefault(name, set()).add(meaning)


class CardTables:
    """An option named "table.card.number" is a cell of a card table."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.tables: dict[str, dict[str, dict[str, Option]]] = {}
        self.titles: dict[str, set[str]] = {}
        self.cards: dict[str, set[Card]] = {}
        self.numbers: dict[str, str] = {}
        self.choices: set[str] = set()
        for option in describe(rules.options).values():
            if option.name.count(".") == 2:
                table, card, number = option.name.split(".")
                self.tables.setdefault(table, {}).setdefault(card, {})[number] = option
                self.numbers.setdefault(number, option.titles[2])
                self.choices.update(self.values(option))
                _learn(self.titles, _translations(table, option.titles[0]), table)
                _learn(self.cards, self._names(card, option.titles[1]), (table, card))
        # Blank cards, and others with no numbers, so that an error can say what they are.
        self.numberless: dict[str, set[str]] = {}
        for card, rule in rules.kit().words.rules.items():
            if not (rule.is_numbered or any(card in cards for cards in self.tables.values())):
                _learn(self.numberless, self._names(card), card)
        self.headings = self._headings()

    def _names(self, card: str, name: str = "") -> set[str]:
        names = self.rules.phrases.names
        return {card} | _translations(name, names.get(card, ""), names.get(f"title-{card}", ""))

    def _headings(self) -> dict[str, set[str]]:
        """A number's own name outranks a title, which outranks a synonym."""
        synonyms: dict[str, set[str]] = {}
        titles: dict[str, set[str]] = {}
        names: dict[str, set[str]] = {}
        for column in (ID, NAME, NOTES, *self.numbers):
            _learn(synonyms, _HEADINGS.get(column, "").split(), column)
        for number, title in self.numbers.items():
            _learn(titles, _translations(title), number)
            _learn(names, [number], number)
        return {title: {NAME} for title in self.titles} | synonyms | titles | names

    def check(self, table: str | None) -> str | None:
        """A table's id, from its id or title."""
        if table is None:
            return None
        if not (found := self.titles.get(key(str(table)))):
            raise TablebookError(unknown(N_("card table"), table, self.tables))
        return min(found)

    def values(self, option: Option) -> dict[str, set[Any]]:
        """The words for each choice of an option that is not a number, such as a ban."""
        known: dict[str, set[Any]] = {}
        for value in option.values:
            plurals = f"{value}s", re.sub("man$", "men", str(value))
            names = {*plurals, *self._names(str(value)), *_VALUES.get(value, "").split()}
            _learn(known, names, value)
        return known
