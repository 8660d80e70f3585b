import os

import pytest

import tablebook  # noqa: F401  It registers the packs.

# Widgets show a callback's error and carry on. With this set they raise it too.
os.environ["TABLEBOOK_RAISE"] = "1"


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    """Run each test in its own folder, so that autosaves never land in the checkout."""
    monkeypatch.chdir(tmp_path)
