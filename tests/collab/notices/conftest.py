import socket

import pytest

from coedit_collab.notices import dispatch, guard
from tests.support.receivers import Receiver
from tests.support.replies import replies_fit_their_models  # noqa: F401


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The addresses of each name. No other is known, and none is looked up outside."""
    known = {}

    def look_up(host):
        if host not in known:
            raise socket.gaierror
        return known[host]() if callable(known[host]) else known[host]

    monkeypatch.setattr(guard, "look_up", look_up)
    return known


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(dispatch, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(dispatch, "LONGEST_RETRY_SECONDS", 0.1)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver
