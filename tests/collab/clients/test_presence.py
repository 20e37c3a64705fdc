"""Presence is bounded, and an entry passes to another connection only when that is plausible."""

import pytest

from coedit_collab.clients.presence import ELSEWHERE, MAX_PRESENCE_BYTES, Presence
from coedit_engine.crdt.encoding import sized, uint


def entry(client, clock, state):
    return b"\x01" + uint(client) + uint(clock) + sized(state)


@pytest.mark.parametrize(
    ("holder", "link", "clock", "seconds", "passes"),
    [
        (ELSEWHERE, "same", 6, 0, True),
        (ELSEWHERE, "same", 5, 0, False),  # an echo
        (ELSEWHERE, "other", 6, 0, False),
        ("neighbour", "same", 6, 0, False),
        ("neighbour", "same", 6, 20, True),  # it has missed a renewal
        ("neighbour", "same", 5, 20, False),
    ],
)
def test_who_may_take_over_an_entry(holder, link, clock, seconds, passes):
    presence, old, new = Presence(), entry(7, 5, b'{"at":1}'), entry(7, clock, b'{"at":2}')
    presence.receive(holder, "same", old, 0)
    presence.receive("newcomer", link, new, seconds)
    assert presence.everyone() == (new if passes else old)


def test_the_late_departure_of_a_client_that_moved_here_is_ignored():
    presence = Presence()
    presence.receive(ELSEWHERE, "link", entry(7, 5, b"{}"), 0)
    presence.receive("newcomer", "link", entry(7, 6, b"{}"), 1)
    presence.receive(ELSEWHERE, "link", entry(7, 7, b"null"), 2)
    assert presence.everyone() == entry(7, 6, b"{}")


def test_a_connection_has_a_few_small_entries():
    presence, largest = Presence(), b"{}".ljust(MAX_PRESENCE_BYTES)
    presence.receive("greedy", "link", entry(0, 1, largest + b" "), 0)
    for client in range(1, 100):
        presence.receive("greedy", "link", entry(client, 1, largest), 0)
    kept = b"".join(entry(client, 1, largest)[1:] for client in (1, 2, 3, 4))
    assert presence.everyone() == b"\x04" + kept
