"""Where a webhook may go. Only 127.0.0.2 is allowed here, and 127.0.0.1 stands for the rest."""

from ipaddress import ip_address

import pytest

from coedit_collab.notices.guard import Guard
from tests.collab.notices.hooks import failing, hook, say
from tests.support.documents import refused
from tests.support.receivers import Receiver, trusted_tls

ALLOWED = "127.0.0.2"


@pytest.fixture
async def doc(start_server):
    return await (await start_server(webhook_networks=f"{ALLOWED}/32")).create()


@pytest.fixture
def allowed():
    with Receiver(ALLOWED) as receiver:
        yield receiver


def test_which_addresses_are_public():
    """Nothing is connected to."""
    allows = Guard([]).allows
    private = """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.0.0.9 192.168.0.1
        224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
        2001::1 2002:7f00:1::1 fd00::1 fe80::1%lo fec0::1 ff0e::1"""
    assert [each for each in private.split() if allows(ip_address(each))] == []
    for each in ("11.0.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2400::1"):
        assert allows(ip_address(each))


async def test_an_address_or_a_name_outside_the_networks_is_refused(
    doc, allowed, receiver, names, start_server
):
    names |= {"localhost": ["127.0.0.1"], "inside.test": [ALLOWED]}
    for host in ("127.0.0.1", "[::ffff:127.0.0.1]", "localhost", f"{ALLOWED}@127.0.0.1"):
        reply = await doc.post("webhooks", {"url": f"http://{host}:{receiver.port}/"})
        assert "COEDIT_WEBHOOK_NETWORKS" in refused(reply, 400, "INVALID_REQUEST")["error"]
    await hook(doc, f"http://ann:pass%20word@inside.test:{allowed.port}/")
    await say(doc, "hello")
    await allowed.gets("hello")
    assert allowed.posts[0].headers["host"] == f"inside.test:{allowed.port}"
    assert allowed.posts[0].headers["authorization"] == "Basic YW5uOnBhc3Mgd29yZA=="

    by_default = await (await start_server(webhook_networks="")).create()
    refused(await by_default.post("webhooks", {"url": allowed.url}), 400, "INVALID_REQUEST")


async def test_a_redirect_is_not_followed(doc, allowed, receiver):
    allowed.answer = lambda body: (307, {"Location": receiver.url})
    await hook(doc, allowed.url)
    await say(doc, "hello")
    await failing(doc, "redirect")
    assert allowed.reached and not receiver.reached


async def test_a_name_is_checked_each_time_and_only_what_was_checked_is_used(
    doc, receiver, names, monkeypatch
):
    monkeypatch.setenv("HTTP_PROXY", receiver.url)
    # The system would say 127.0.0.1 too, so a second lookup at the connection would reach it.
    await hook(doc, f"http://localhost:{receiver.port}/")
    await say(doc, "hello")
    await failing(doc, "not found")
    names["localhost"] = ["127.0.0.1"]
    await failing(doc, "COEDIT_WEBHOOK_NETWORKS")
    names["localhost"] = ["127.0.0.1", ALLOWED]
    await failing(doc, "No connection")
    assert not receiver.reached


async def test_a_certificate_is_held_to_the_name(doc, names, tmp_path, monkeypatch):
    tls = trusted_tls(tmp_path, monkeypatch, "DNS:inside.test")
    names |= {"inside.test": [ALLOWED], "other.test": [ALLOWED]}
    with Receiver(ALLOWED, tls) as secure:
        for host in ("other.test", "inside.test"):
            await hook(doc, f"https://{host}:{secure.port}/")
        await say(doc, "hello")
        await secure.gets("hello")
        await failing(doc, "certificate")
        assert secure.reached == 1
