import pytest

import tablebook as tb


@pytest.fixture
def hosting():
    """Like tb.Host, with bots that do not wait. Each is closed after the test."""
    hosts = []

    def host(*arguments, **settings):
        hosts.append(tb.Host(*arguments, **{"pace": 0} | settings))
        return hosts[-1]

    yield host
    for each in hosts:
        each.close()
