"""Agents and the owner, who act over HTTP."""

import asyncio
import json

from coedit_engine.crdt.runs import marker_client
from tests.tools.simulation.world import Pass, Sighting, tokens_in

_NEVER = ("INTERNAL", "PROJECTION_STALE", "IDEMPOTENCY_KEY_REUSED")


class Caller:
    def __init__(self, world, sheet, link, name):
        self.world, self.sheet, self.link, self.name = world, sheet, link, name
        self.state = None

    async def call(self, method, route, body=None, key=None):
        world = self.world
        hang_up_after = world.rng.random() / 100 if world.strikes("cancelled request") else None
        path = f"/documents/{self.sheet.slug}/{route}"
        await asyncio.sleep(world.latency())
        machine = world.any_machine()
        reply = await machine.request(method, path, self.link.token, body, key, hang_up_after)
        outcome = reply.body.get("code", "ok") if reply else "no answer"
        world.tell(self.name, f"got {outcome}", method, route.partition("/")[0])
        assert outcome not in _NEVER, reply
        # Only reverting one half of a move can leave a word in two places.
        assert outcome != "ANCHOR_AMBIGUOUS" or any(each.brings_back for each in world.writes), (
            reply
        )
        if outcome == "ok":
            shown = set(tokens_in(json.dumps(reply.body, ensure_ascii=False)))
            world.sightings.append(Sighting(self.sheet.slug, self.link.id, shown, reply.step))
        return reply

    async def read(self, route="state"):
        reply = await self.call("GET", route)
        return reply.body if reply and reply.status == 200 else None

    async def send(self, route, body, writes):
        """Retries under one key, as the API asks, and sometimes before the first try has ended."""
        world = self.world
        self.world.tell(self.name, f"sent {route}", *(w.token or w.removes for w in writes))
        key = f"key {world.loop.next_step()}" if world.rng.random() < 0.8 else None
        replies = []
        for _ in range(3 if key else 1):
            copies = 2 if key and world.strikes("duplicated request") else 1
            tries = (self.call("POST", route, body, key) for _ in range(copies))
            replies += await asyncio.gather(*tries)
            if replies[-1] and replies[-1].status != 503 and not replies[-1].body.get("retryable"):
                break
        good = [reply for reply in replies if reply and reply.status == 200]
        assert len({reply.body["revision"] for reply in good}) <= 1, "one key got two answers"
        told_no = all(
            reply and reply.body.get("code", "") not in ("", "OUTCOME_UNKNOWN") for reply in replies
        )
        for write in writes:
            write.acknowledged = min((reply.step for reply in good), default=None)
            write.revision = good[0].body["revision"] if good else None
            write.refused = replies[-1].body["code"] if told_no else None
        return good[0].body if good else None

    def write(self, kind, **fields):
        token = None if kind in ("delete", "revert") else self.world.new_token()
        return self.world.new_write(self.sheet.slug, kind, self.link.id, token, **fields)


class Agent(Caller):
    async def act(self):
        rng = self.world.rng
        if self.state is None or rng.random() < 0.5:
            self.state = await self.read() or self.state
        if self.state and (tokens := tokens_in(self.state["markdown"])):
            moves = (
                self._edit,
                self._edit,
                self._batch,
                self._suggest,
                self._rewrite,
                self._by_ref,
                self._attach,
                self._reopen,
                self._mend,
                self._group,
                self._move,
            )
            await rng.choice(moves)(rng.choice(tokens))

    def _op(self, quote):
        kind = self.world.rng.choice(("insert", "insert", "replace", "delete", "mark"))
        write = self.write(kind, removes=quote if kind in ("replace", "delete") else None)
        if kind == "mark":
            return {"type": "comment.add", "quote": quote, "text": write.token}, write
        content = write.token and f" {write.token} "
        return {"type": "edit.apply", "kind": kind, "quote": quote, "content": content}, write

    async def _edit(self, quote):
        op, write = self._op(quote)
        await self.send("ops", op, [write])

    async def _batch(self, quote):
        other = self.world.rng.choice(tokens_in(self.state["markdown"]))
        ops, writes = zip(self._op(quote), self._op(other), strict=True)
        await self.send("ops", {"operations": ops}, writes)

    async def _suggest(self, quote):
        mark = self.write("mark")
        op = {"type": "suggestion.add", "kind": "insert", "quote": quote}
        if made := await self.send("ops", op | {"content": f" {mark.token} "}, [mark]):
            await asyncio.sleep(self.world.rng.random() / 5)
            write = self.world.new_write(self.sheet.slug, "insert", self.link.id, mark.token)
            await self.send("ops", {"type": "suggestion.accept", "markId": made["markId"]}, [write])

    async def _group(self, quote):
        """Accepting one part must land the tokens of both, or of neither."""
        marks = self.write("mark"), self.write("mark")
        op = {"type": "suggestion.add", "kind": "insert", "quote": quote, "group": "both"}
        ops = [op | {"content": f" {mark.token} "} for mark in marks]
        if made := await self.send("ops", {"operations": ops}, marks):
            await asyncio.sleep(self.world.rng.random() / 5)
            slug, link = self.sheet.slug, self.link.id
            writes = [self.world.new_write(slug, "insert", link, mark.token) for mark in marks]
            accept = {"type": "suggestion.accept", "markId": made["results"][1]["markId"]}
            if await self.send("ops", accept, writes):
                self.world.tell(self.name, "accepted a group", quote)

    async def _move(self, quote):
        """The token must be neither lost nor doubled. The comment shows whether it landed."""
        if any(write.removes == quote for write in self.world.writes):
            return
        self.world.moving.add(quote)
        goal = self.world.rng.choice(tokens_in(self.state["markdown"]))
        mark = self.write("mark")
        op = {"type": "suggestion.move", "quote": quote, "to": {"quote": goal}, "text": mark.token}
        if made := await self.send("ops", op, [mark]):
            await asyncio.sleep(self.world.rng.random() / 5)
            write = self.write("mark")
            ops = [
                {"type": "suggestion.accept", "markId": made["markId"]},
                {"type": "comment.add", "text": write.token},
            ]
            if await self.send("ops", {"operations": ops}, [write]):
                self.world.tell(self.name, "accepted a move", quote)

    async def _rewrite(self, quote):
        write, state = self.write("insert", run=marker_client(self.state["run"])), self.state
        content = state["markdown"].replace(quote, f"{quote} {write.token}", 1)
        op = {"type": "rewrite.apply", "content": content, "baseRevision": state["revision"]}
        await self.send("ops", op, [write])

    async def _attach(self, quote):
        """The reply in its batch shows whether it landed."""
        orphans = [mark for mark in self.state["marks"].values() if mark["orphaned"]]
        if not orphans:
            return
        mark_id, write = self.world.rng.choice(orphans)["id"], self.write("mark")
        ops = [
            {"type": "mark.attach", "markId": mark_id, "quote": quote},
            {"type": "comment.reply", "markId": mark_id, "text": write.token},
        ]
        if await self.send("ops", {"operations": ops}, [write]):
            self.world.tell(self.name, "attached an orphan", quote)

    async def _reopen(self, quote):
        """It suggests a word and has it settled, and then takes that back, perhaps much later."""
        world, mark = self.world, self.write("mark")
        op = {"type": "suggestion.add", "kind": "insert", "quote": quote}
        if not (made := await self.send("ops", op | {"content": f" {mark.token} "}, [mark])):
            return
        on, accepts = {"markId": made["markId"]}, world.rng.random() < 0.7
        insert = (self.sheet.slug, "insert", self.link.id, mark.token)
        writes = [world.new_write(*insert)] if accepts else []
        verb = "suggestion.accept" if accepts else "suggestion.reject"
        if not await self.send("ops", on | {"type": verb}, writes):
            return
        await asyncio.sleep(world.rng.random() / 2)
        reply = self.write("mark")
        writes = [reply, *([self.write("delete", removes=mark.token)] if accepts else [])]
        ops = [
            on | {"type": "comment.reply", "text": reply.token},
            on | {"type": "suggestion.reopen"},
        ]
        if await self.send("ops", {"operations": ops}, writes):
            world.tell(self.name, "reopened a suggestion", mark.token)

    async def _mend(self, quote):
        """Each step leaves a word in the thread, which shows whether it landed."""
        op, write = {"type": "comment.add", "quote": quote}, self.write("mark")
        if not (made := await self.send("ops", op | {"text": write.token}, [write])):
            return
        on, write = {"markId": made["markId"]}, self.write("mark")
        op = on | {"type": "comment.reply", "text": write.token}
        if not (replied := await self.send("ops", op, [write])):
            return
        write = self.write("mark")
        ops = [
            on | {"type": "comment.delete", "replyId": replied["replyId"]},
            on | {"type": "comment.edit", "text": write.token},
            on | {"type": "comment.resolve"},
            {"type": "review.finish", "verdict": "changes", "text": write.token},
        ]
        if await self.send("ops", {"operations": ops}, [write]):
            await self.read(self.world.rng.choice(("reviews", f"marks?markId={made['markId']}")))
            self.world.tell(self.name, "mended a thread", write.token)
            await self.send("ops", on | {"type": "comment.delete"}, [])

    async def _by_ref(self, quote):
        snapshot = await self.read("snapshot")
        if snapshot and snapshot["blocks"]:
            await asyncio.sleep(self.world.rng.random() / 2)
            write = self.write("mark", run=marker_client(snapshot["run"]))
            ref = self.world.rng.choice(snapshot["blocks"])["stableRef"]
            await self.send(
                "ops", {"type": "comment.add", "ref": ref, "text": write.token}, [write]
            )


class Owner(Caller):
    async def invite(self, role, kind):
        reply = await self.call("POST", "access-links", {"role": role, "kind": kind})
        assert reply and reply.status == 200, f"the set-up was refused a link: {reply}"
        return Pass(reply.body["tokenId"], reply.body["token"])

    async def act(self):
        moves = (self._reset, self._change_role, self._revoke, self._pause, self._replace)
        await self.world.rng.choices(moves, (3, 3, 1, 1, 2))[0]()

    async def review(self):
        listed = await self.read("changes")
        if not (listed and listed["changes"]):
            return
        change, reverts = self.world.rng.choice(listed["changes"]), self.world.rng.random() < 0.7
        before, after = ("".join(tokens_in(change[side])) * reverts for side in ("before", "after"))
        write = self.write("revert", removes=after, brings_back=before)
        op = {"type": "change.revert" if reverts else "change.keep", "changeId": change["id"]}
        if not await self.send("ops", op | {"baseRevision": listed["revision"]}, [write]):
            return
        self.world.tell(self.name, "reverted a change" if reverts else "kept a change")
        if self.world.rng.random() < 0.3:
            await asyncio.sleep(self.world.rng.random() / 2)
            write = self.write("revert", removes=before, brings_back=after)
            if await self.send("ops", op | {"type": "change.reopen"}, [write]):
                self.world.tell(self.name, "reopened a change")

    async def _reset(self):
        await self.call("POST", "sessions/reset")

    async def _change_role(self):
        route = f"access-links/{self.world.rng.choice(self.sheet.passes).id}"
        await self.call("PATCH", route, {"role": "viewer"})
        await asyncio.sleep(self.world.rng.random())
        await self.call("PATCH", route, {"role": "editor"})

    async def _revoke(self):
        await self.call("DELETE", f"access-links/{self.world.rng.choice(self.sheet.passes).id}")

    async def _pause(self):
        await self.call("POST", "pause")
        await asyncio.sleep(self.world.rng.random() / 2)
        await self.call("POST", "resume")

    async def _replace(self):
        """The text stays nearly the same, which is when old state is hardest to tell from new."""
        if state := await self.read():
            write = self.write("insert")
            await self.send(
                "replace", {"markdown": f"{state['markdown']}\n\n{write.token}"}, [write]
            )
