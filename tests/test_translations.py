"""The Chinese catalogue says everything that the source says, and nothing else."""

import re

import pytest
from babel.messages.pofile import read_po

from tools.update_translations import CATALOGUE, ROOT, messages

# A field's name, with its prefix if it has one: {to:location} and {to} say different things.
FIELD = re.compile(r"\{([\w.:-]+)[^{}]*\}")


@pytest.fixture(scope="module")
def source():
    return {message.id for message in messages(ROOT) if message.id}


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / CATALOGUE).open("rb") as file:
        return read_po(file, abort_invalid=True)


@pytest.fixture(scope="module")
def chinese(catalogue):
    return {message.id: message.string for message in catalogue if message.id}


def test_every_message_is_translated(source, chinese):
    missing = sorted(text for text in source if not chinese.get(text, "").strip())
    assert source
    assert not missing, "Run `make translations`, then fill these in."


def test_no_entry_is_obsolete(source, catalogue, chinese):
    obsolete = sorted((chinese.keys() - source) | catalogue.obsolete.keys())
    assert not obsolete, "Run `make translations`."


def test_a_translation_has_the_fields_of_its_message(chinese):
    differing = {
        english: text
        for english, text in chinese.items()
        if text and set(FIELD.findall(text)) != set(FIELD.findall(english))
    }
    assert not differing


def test_no_brace_is_left_outside_a_field(chinese):
    assert not [text for text in chinese.values() if re.search("[{}]", FIELD.sub("", text))]
