"""Servers that are killed, replicas, copies and restores."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx
from standardwebhooks import Webhook

from tests.collab.cluster.cluster import Cluster, started
from tests.collab.notices.hooks import caught_up, hook, say
from tests.collab.notices.test_mail import ANN, all_mailed, restart
from tests.support.accounts import WITH_ACCOUNTS
from tests.support.documents import ok
from tests.support.receivers import Mailbox
from tests.support.server import until
from tests.support.teams import admit, inbox, team_on, told
from tests.web.operators.test_backup_commands import coedit


def mailing(mailbox):
    url = f"smtp://127.0.0.1:{mailbox.port}"
    return {"smtp_url": url, "mail_from": "coedit@example.test", "mail_delay_seconds": 0}


async def insist(request):
    async def answered():
        with suppress(httpx.TransportError):
            return (reply := await request()).is_success and reply.json()
        return await asyncio.sleep(0.05)

    return await until(answered)


async def test_each_mention_reaches_the_inbox_once_and_the_rest_at_least_once(
    either_store, tmp_path, receiver
):
    async with Mailbox() as mailbox:
        settings = WITH_ACCOUNTS | mailing(mailbox) | {"webhook_networks": "127.0.0.1"}
        with Cluster(tmp_path, either_store.get("database", "")) as cluster:
            count = 2 if "database" in either_store else 1
            servers = await started(
                *(cluster.add(lease_seconds=2, **settings) for _ in range(count))
            )
            team = await team_on(servers[0])
            docs = [team.doc, await team.space.add("other.md")]
            secret = (await hook(team.space, receiver.url, types=["comment"]))["secret"]
            sent, heard, is_over = [], [], False

            def unmailed():
                text = mailbox.text(ANN)
                return [each for each in sent if each not in text]

            async def mention(doc):
                while not is_over:
                    # A message quotes 50 notices, and only counts the rest.
                    await until(lambda: len(unmailed()) < 40)
                    sent.append(text := f"@ann [{len(sent)}]")
                    key = {"Idempotency-Key": text}
                    await insist(lambda: doc.op("comment.add", key, text=text))  # noqa: B023
                    await asyncio.sleep(0.02)

            async def follow(ann):
                cursor = 0
                while True:
                    page = await insist(lambda: ann.get("/me/inbox", after=cursor, wait=30))  # noqa: B023
                    heard.extend(each["text"] for each in page["notices"])
                    cursor = page["cursor"]

            following = asyncio.create_task(follow(team.ann.on(servers[-1])))
            writing = asyncio.gather(*(mention(doc.on(each)) for doc in docs for each in servers))
            try:
                for turn in range(2):
                    # The kill comes while deliveries are under way.
                    posts, mails = len(receiver.posts), len(mailbox.messages)
                    await until(lambda: len(receiver.posts) > posts + 5)  # noqa: B023
                    await until(lambda: len(mailbox.messages) > mails)  # noqa: B023
                    servers[turn % count].kill()
                    await started(servers[turn % count])
                is_over = True
                await writing
                await until(lambda: set(heard) == set(sent))
            finally:
                following.cancel()
                writing.cancel()
            assert Counter(heard) == Counter(sent)
            assert (await inbox(team.ann))["unread"] == len(sent)
            await until(lambda: set(receiver.texts) == set(sent))
            await until(lambda: not unmailed())
            ids = {
                (
                    post.headers["webhook-id"],
                    Webhook(secret).verify(post.body, post.headers)["data"]["text"],
                )
                for post in receiver.posts
            }
            assert len(ids) == len(dict(ids)) == len(sent)
            assert not any(each.logs("internal error") for each in servers)


async def test_two_replicas_send_each_thing_once(database, start_server, receiver):
    async with Mailbox() as mailbox:
        settings = WITH_ACCOUNTS | mailing(mailbox) | {"database": database}
        servers = [await start_server(**settings) for _ in "ab"]
        team = await team_on(servers[0])
        await hook(team.doc, receiver.url)
        servers[1].runtime.services["notices"].relay.follow(team.doc.slug)
        texts = [f"@ann [{number}]" for number in range(30)]
        for number, text in enumerate(texts):
            await say(team.doc.on(servers[number % 2]), text)
        await caught_up(team.doc)
        await all_mailed(servers[0])
        assert receiver.texts == texts
        assert {mailbox.text(ANN).count(text) for text in texts} == {1}


async def test_a_copy_or_a_restore_tells_nobody_again(
    either_store, start_server, receiver, tmp_path
):
    async with Mailbox() as mailbox:
        server = await start_server(**WITH_ACCOUNTS, **mailing(mailbox), **either_store)
        team = await team_on(server)
        doc, space = team.doc, team.space
        await restart(server, mail_delay_seconds=3600)
        receiver.answer = lambda body: 503
        for holder in (doc, space):
            await hook(holder, receiver.url, types=["comment.added", "document.replaced"])
        mark = await say(doc, "@ann look", quote="Friday")
        flags, backup = [f"--{k}={v}" for k, v in either_store.items()], tmp_path / "backup.gz"
        await asyncio.to_thread(coedit, ["backup", *flags, str(backup)])  # with all still owed
        receiver.answer = lambda body: 200
        await restart(server, mail_delay_seconds=0)

        critic = (await doc.get("export", format="critic")).text
        body = {"markdown": critic, "format": "critic"}
        copy = space.doc(ok(await space.post("documents", {"path": "copy.md", **body}))["slug"])
        assert [each["text"] for each in (await copy.state())["marks"].values()] == ["@ann look"]
        await admit(await server.create(**body), team.ann)
        version = ok(await doc.post("versions", {"name": "First"}))["id"]
        ok(await doc.op("document.set", content="Other"))
        ok(await doc.post(f"versions/{version}/restore"))
        for op in ("comment.resolve", "comment.unresolve"):
            ok(await doc.op(op, markId=mark))
        deletion = ok(await space.post("delete", {"path": "plan.md"}))["id"]
        ok(await space.post("restore", {"id": deletion}))
        assert await told(team.ann) == [("mention", "@ann look")]
        await say(doc, "@ann lost")
        cursor = (await inbox(team.ann))["cursor"]
        await asyncio.gather(caught_up(doc), caught_up(space), all_mailed(server))

        await server.stop()
        await asyncio.to_thread(coedit, ["restore", "--force", *flags, str(backup)])
        receiver.posts.clear()
        mailbox.messages.clear()
        await server.start()
        assert await told(team.ann) == [("mention", "@ann look")]
        assert await told(team.ann, after=cursor) == []
        await say(doc, "@ann new")
        assert await told(team.ann, after=cursor) == [("mention", "@ann new")]
        await asyncio.gather(caught_up(doc), caught_up(space), all_mailed(server))
        assert receiver.texts == ["@ann new"] * 2
        assert [each["type"] for each in receiver.events].count("document.replaced") == 2
        assert "@ann new" in mailbox.text(ANN) and "look" not in mailbox.text(ANN)
