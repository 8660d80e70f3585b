"""Text as the terms that are searched: English words, and Chinese characters and their pairs."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import pairwise

_RUN = re.compile(r"[a-z]\d+|[a-z]+|\d+|[^\W\da-z_]+")
# What makes a sentence a question, and says nothing of its subject.
_FILLER = re.compile(
    r"\b(an?|the|of|to|is|are|am|be|was|were|do|does|did|i|im|me|my|we|our|you|your|it|its|this|"
    r"that|there|they|them|their|what|whats|how|can|could|may|should|would|will|if|and|or|so|in|on|"
    r"at|for|with|as|about|just|exactly|actually|really|please|happens?|works?|means?|allowed|"
    r"supposed|rules?|explain|ruling)\b"
    "|请问|怎么办|怎么样|怎么|怎样|如何|什么意思|是什么|什么|是不是|能不能|可不可以|会不会|可以|"
    "到底|的话|如果|要是|规则|裁定|我们|[我你的了吗呢啊呀吧么是啥咋]"
)
# These say a little, and can tell two rules apart.
SLIGHT = frozenset(
    _RUN.findall(
        "have has get got any one someone somebody anything when why who where which not no still "
        "only all up out off from by some than then now go make take need want like another other "
        "him her he she his us too also even ever each every "
        "有 能 要 还 就 都 在 个 一 人 会 不 没 他 这 那 为 时 候 时候 一个 "
        "也 和 被 把 给 让 想 得 到"
    )
)


def runs(text: str) -> list[str]:
    """Words, numbers, ids and unbroken Chinese, with no case, width or punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _RUN.findall(re.sub("['’]", "", plain))


def terms(text: str) -> list[str]:
    found: list[str] = []
    for run in _FILLER.sub(" ", " ".join(runs(text))).split():
        found += [run] if run.isascii() else [*run, *map("".join, pairwise(run))]
    return found


def mentions(text: str, name: str) -> bool:
    """Whether the name is in the text, as whole words if it is English. Both are joined `runs`."""
    if name not in text:
        return False
    return not name.isascii() or bool(re.search(rf"\b{re.escape(name)}(e?[sd]|ing)?\b", text))


def in_the_books_words(question: str, synonyms: Mapping[str, str]) -> list[str]:
    """The terms that the rulebook has for those of the question."""
    asked = " ".join(runs(question))
    meant = [word for other, word in synonyms.items() if mentions(asked, other)]
    return terms(" ".join(meant)) if meant else []
