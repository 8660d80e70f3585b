import gc
import os
import signal

import pytest

import tablebook  # noqa: F401  It registers the packs.

# Widgets show a callback's error and carry on. With this set they raise it too.
os.environ["TABLEBOOK_RAISE"] = "1"
# At Python's usual 700, a tenth of the run goes on searching for garbage.
gc.set_threshold(10_000)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # The modules and the tests themselves last to the end.


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    """Run each test in its own folder, so that autosaves never land in the checkout."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_works():
    """A run that was started in the background ignores Ctrl-C, which some tests press."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
