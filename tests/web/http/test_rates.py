"""Rate limits hold one link or address, and nobody else."""

from types import SimpleNamespace

import pytest

from coedit.http import rates
from tests.support.clients import Client
from tests.support.documents import ok, refused


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000)
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def limited(response):
    return refused(response, 429, "RATE_LIMITED")["limit"]


async def test_a_busy_link_waits_for_as_long_as_it_is_told(start_server, clock):
    doc = await (await start_server(link_requests_per_minute=3)).create("text")
    busy = await doc.link()
    session = await busy.session()
    for _ in range(2):
        ok(await busy.op("comment.add", text="in time"))
    late = await busy.op("comment.add", text="late")
    assert (limited(late), late.headers["Retry-After"]) == ("link_requests_per_minute", "20")
    async with Client(busy) as by_link, Client(busy, session) as by_session:
        assert by_link.closed == by_session.closed == (1013, "rate-limited")
    assert len((await doc.state())["marks"]) == 2

    clock.now += 19
    assert limited(await busy.get("state"))
    clock.now += 1
    ok(await busy.get("state"))


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db9::1")],
)
async def test_creation_is_limited_for_each_subscriber(start_server, first, same, other):
    server = await start_server(creations_per_minute=1)

    def create(address):
        headers = {"X-Forwarded-For": address}
        return server.http.post("/documents", json={"markdown": ""}, headers=headers)

    ok(await create(first))
    assert limited(await create(same)) == "creations_per_minute"
    ok(await create(other))


async def test_guessing_tokens_is_stopped_while_a_link_in_use_goes_on(start_server):
    doc = await (await start_server(failed_auths_per_minute=2)).create("text")
    guess = doc.with_token("guess")
    refused(await guess.get("state"), 401, "UNAUTHORIZED")
    async with Client(guess) as second, Client(guess) as third, Client(doc) as honest:
        assert (second.closed, third.closed) == ((4401, "unauthorized"), (1013, "rate-limited"))
        assert limited(await guess.get("state")) == "failed_auths_per_minute"
        assert honest.text == await doc.text() == "text"


async def test_a_right_guess_at_the_api_key_looks_like_any_other_once_over(start_server, clock):
    server = await start_server(api_key="right", failed_auths_per_minute=1)

    def create(key):
        return server.http.post("/documents", json={"markdown": ""}, headers={"X-Api-Key": key})

    refused(await create("wrong"), 401, "UNAUTHORIZED")
    assert limited(await create("right")) == "failed_auths_per_minute"
    clock.now += 60
    ok(await create("right"))


def test_a_flood_of_addresses_takes_bounded_memory():
    rate = rates.Rate("limit", 1)
    for address in range(30_000):
        rate.spend(str(address))
    assert len(rate._full_at) == 20_000
