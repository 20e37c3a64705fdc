"""Mail, through a real SMTP server."""

import pytest
from aiosmtpd.smtp import AuthResult

from coedit.api import delivery
from coedit.settings import Settings
from tests.collab.notices.hooks import say
from tests.support.accounts import WITH_ACCOUNTS, operator
from tests.support.documents import ok
from tests.support.receivers import Mailbox, trusted_tls
from tests.support.server import until
from tests.support.teams import inbox, remove, team_on

ANN, BO = "ann@example.test", "bo@example.test"
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


def signs_in(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"me", b"p@ss"), handled=False)


@pytest.fixture
async def mailbox():
    async with Mailbox(authenticator=signs_in, auth_required=True, auth_require_tls=False) as box:
        yield box


@pytest.fixture
async def team(start_server, either_store, mailbox):
    server = await start_server(
        smtp_url=f"smtp://me:p%40ss@127.0.0.1:{mailbox.port}",
        mail_from="coedit <coedit@example.test>",
        mail_delay_seconds=0,
        **WITH_ACCOUNTS,
        **either_store,
    )
    yield await team_on(server)
    assert not server.logs("internal error")
    assert "p@ss" not in server.log_text()


async def restart(server, **settings):
    server.settings = server.settings.model_copy(update=settings)
    await server.restart()


async def all_mailed(server):
    async def none_waits():
        return not await server.hub.database.fetch("SELECT 1 FROM notices WHERE mail > 0")

    await until(none_waits)


async def test_what_is_unread_comes_in_one_message_unless_mail_is_off(team, mailbox):
    assert ok(await team.server.http.get("/auth/options"))["mail"] is True
    await restart(team.server, mail_delay_seconds=3600)
    title = "Plän =?utf-8?q?=0ABcc:_x@example.test?="
    ok(await team.doc.request("PUT", "title", {"title": title}))
    texts = ["@ann read", "@ann @bo é😀\n-- \nnot ours", "@ann @bot last"]
    marks = [await say(team.doc, text, by="Cy") for text in texts]
    ok(await team.doc.op("review.finish", text="@ann done", by="Cy"))
    ok(await team.ann.post("/me/inbox/read", {"upTo": (await inbox(team.ann, limit=1))["cursor"]}))
    ok(await team.bo.request("PATCH", "/me", {"mail": False}))
    assert mailbox.messages == []
    await restart(team.server, mail_delay_seconds=0, public_url="http://127.0.0.1/docs")
    await all_mailed(team.server)

    ((address, message),) = mailbox.messages
    assert (address, message["To"], message["Bcc"]) == (ANN, ANN, None)
    assert message["Subject"].startswith("Cy mentioned you in “Plän")
    assert message["Subject"].endswith(", and 2 more")
    lines = message.get_content().splitlines()
    said = ["> @ann @bo é😀", "> -- ", "> not ours", "> @ann @bot last", "> @ann done"]
    assert [line for line in lines if line.startswith(">")] == said
    assert f"http://127.0.0.1/docs/d/{team.doc.slug}#:mark={marks[2]}" in lines
    assert f"http://127.0.0.1/docs/d/{team.doc.slug}#:record" in lines


async def test_a_message_quotes_fifty_notices_and_counts_the_rest(team, mailbox):
    await restart(team.server, mail_delay_seconds=3600)
    for number in range(52):
        await say(team.doc, f"@ann [{number}]")
    await restart(team.server, mail_delay_seconds=0)
    await all_mailed(team.server)

    (message,) = mailbox.to(ANN)
    lines = message.get_content().splitlines()
    assert [line for line in lines if line.startswith(">")] == [f"> @ann [{n}]" for n in range(50)]
    assert "Your inbox has 2 more." in lines


async def test_a_failing_address_is_retried_and_shown_and_holds_up_no_other(team, mailbox):
    mailbox.refusal = lambda address: address == ANN and "451 Later"
    await say(team.doc, "@ann @bo one")
    await until(lambda: mailbox.refused > 2 and mailbox.to(BO))
    assert "451" in (await inbox(team.ann))["mailFailing"]["error"]
    (row,) = ok(await operator(team.server).get("/admin/overview"))["failing"]
    assert (row["channel"], row["handle"]) == ("mail", "ann")
    assert "mailFailing" not in await inbox(team.bo)
    await say(team.doc, "@ann two")
    mailbox.refusal = lambda address: None
    await all_mailed(team.server)
    assert [mailbox.text(ANN).count(word) for word in ("bo one", "ann two")] == [1, 1]
    assert len({message["Message-ID"] for _, message in mailbox.messages}) == 3


@pytest.mark.parametrize("how", ["removed", "disabled"])
async def test_mail_that_was_waiting_does_not_go_to_one_who_has_lost_access(team, mailbox, how):
    await restart(team.server, mail_delay_seconds=3600)
    await say(team.doc, "@ann @bo before")
    if how == "removed":
        await remove(team.space, team.ann)
    else:
        ok(await operator(team.server).post(f"/accounts/{team.ann.id}/disable"))
    await say(team.doc, "@ann @bo after")
    await restart(team.server, mail_delay_seconds=0)
    await all_mailed(team.server)
    assert [address for address, _ in mailbox.messages] == [BO]


async def test_a_password_goes_to_another_machine_only_over_tls(
    start_server, mailbox, tmp_path, monkeypatch
):
    monkeypatch.setattr(delivery, "is_loopback", lambda host: False)
    url = "smtp://me:p%40ss@127.0.0.1:{}".format
    settings = {"mail_from": "coedit@example.test", "mail_delay_seconds": 0, **WITH_ACCOUNTS}
    team = await team_on(await start_server(smtp_url=url(mailbox.port), **settings))
    await say(team.doc, "@ann hello")
    (line, *_) = await until(lambda: team.server.logs("delivery failing"))
    assert "STARTTLS" in line["fault"] and mailbox.messages == []
    tls = trusted_tls(tmp_path, monkeypatch, "IP:127.0.0.1")
    async with Mailbox(authenticator=signs_in, auth_required=True, tls_context=tls) as secure:
        await restart(team.server, smtp_url=url(secure.port))
        await until(lambda: secure.to(ANN))


async def test_smtps_goes_only_to_a_trusted_server_and_names_an_agent_as_the_page_does(
    start_server, tmp_path, monkeypatch
):
    tls = trusted_tls(tmp_path, monkeypatch, "IP:127.0.0.1")
    options = {"authenticator": signs_in, "auth_required": True, "auth_require_tls": False}
    async with Mailbox(tls, **options) as secure:
        url = f"smtps://me:p%40ss@127.0.0.1:{secure.port}"
        settings = {"mail_from": "coedit@example.test", "mail_delay_seconds": 0, **WITH_ACCOUNTS}
        team = await team_on(await start_server(smtp_url=url, **settings))
        with monkeypatch.context() as untrusting:
            untrusting.delenv("SSL_CERT_FILE")
            await say(team.by(team.bot), "@ann hello")
            (line, *_) = await until(lambda: team.server.logs("delivery failing"))
            assert "certificate" in line["fault"] and secure.messages == []
        (message,) = await until(lambda: secure.to(ANN))
    assert message["Subject"] == "Bot (agent) mentioned you in “Plan”"
    assert "ai:" not in message.get_content()


def test_bad_settings_are_refused_without_their_password():
    good = {"smtp_url": "smtps://me:hidden@127.0.0.1", "mail_from": "a@example.test"}
    assert "hidden" not in repr(Settings(**good))
    for bad in (
        *({"smtp_url": url} for url in ("127.0.0.1", "smtp://me:hidden", "smtp://me:hidden/x@h")),
        *({"mail_from": sender} for sender in (None, "coedit", "a@example.test\nBcc: b")),
        {"webhook_networks": "localhost"},
    ):
        with pytest.raises(ValueError, match=next(iter(bad))) as caught:
            Settings(**good | bad)
        assert "hidden" not in str(caught.value)
