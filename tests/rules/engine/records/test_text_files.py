import os
import time
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.engine.records.files import decode, write_whole

WESTERN = ["Règles", "Café", "Für Anfänger", "Mulan’s “fast” night"]
CHINESE = ["快", "周五", "测试", "花木兰削弱"]
NAMES = [
    *((name, "cp1252") for name in WESTERN),
    *((name, "gbk") for name in CHINESE),
    *(
        (name, encoding)
        for name in ("Règles", "周五", "辫呈巩扒" * 5, "🎲🎲🎲", "Привет", "coding: cp1252 é")
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
    ),
]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_house_rules_keep_their_name(name, encoding):
    path = tb.HouseRules("dragon", {"life": 3}, name=name).save("rules.toml")
    for text in (path.read_text("utf-8"), f'game = "dragon"\nname = "{name}"\nlife = 3\n'):
        path.write_bytes(text.encode(encoding))
        assert tb.read_house_rules(path).name == name


def test_a_name_in_any_characters_comes_back_from_our_own_file():
    text = tb.HouseRules("dragon", {"life": 3}, name="@").save("rules.toml").read_text("utf-8")
    chance = Random(1)
    for _ in range(300):
        name = "".join(map(chr, chance.sample(range(0x4E00, 0x9FA5), chance.randint(1, 30))))
        assert name in decode(text.replace("@", name).encode(), "rules.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_one_word_at_the_end_of_a_large_file(encoding):
    text = '{"id":1,"kind":"choice","choice":"accept"}\n' * 300_000 + "好棋\n"
    assert decode(text.encode(encoding), "large.jsonl")[-3:] == "好棋\n"


def test_a_save_clears_the_drafts_of_killed_saves_and_nothing_else(monkeypatch):
    def killed_save():
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", lambda *_: None)
            patch.setattr(Path, "unlink", lambda *_, **__: None)
            write_whole("game.jsonl", b"half")

    killed_save()
    (old,) = Path().iterdir()
    killed_save()
    Path(".mine.tmp").write_text("mine")
    for path in (old, ".mine.tmp"):
        os.utime(path, (time.time() - 120,) * 2)
    before = set(Path().iterdir())
    assert len(before) == 3
    write_whole("game.jsonl", b"whole")
    assert set(Path().iterdir()) == before - {old} | {Path("game.jsonl")}
