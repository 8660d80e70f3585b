import os

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NO_BROWSER, find_chromium, running_lab

expect.set_options(timeout=30_000)


# Not "session": while Playwright is up it holds the event loop, which other tests need.
@pytest.fixture(scope="package")
def _shared_lab():
    if not find_chromium():
        if os.environ.get("CI"):
            pytest.fail(NO_BROWSER, pytrace=False)
        pytest.skip(f"BROWSER TESTS NOT RUN. {NO_BROWSER}")
    with running_lab() as lab:
        yield lab


@pytest.fixture
def lab(_shared_lab):
    """JupyterLab in Chromium. The test's pages and kernels end with it."""
    yield _shared_lab
    _shared_lab.close_notebooks()
