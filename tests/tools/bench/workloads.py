"""What each server is asked to do. A workload returns its figures, or raises `Failed`."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median

from tests.tools.bench.crowd import post_at_once
from tests.tools.bench.folder import folder
from tests.tools.bench.servers import Failed

_RIVALS = ("coedit", "hocuspocus", "coedit-y", "y-websocket")
_PEERS = ("hocuspocus", "y-websocket", "pycrdt")
_POSTGRES = ("postgres-1", "postgres-2")
_OPENING = "# Notes\n\n"


def replay(trial):
    server = trial.server
    start, rooms, kind = server.start_ms, server.empty_rooms(1), server.kind
    figures = trial.run("replay", rooms=rooms, seconds=kind.replay_seconds, join=kind.durable)
    return figures | {"start": start, "update_cpu": figures["cpu"] / figures["updates"] * 1e6}


def lone(trial):
    rooms = trial.server.empty_rooms(1)
    figures = trial.run("type", rooms=rooms, clients=2, typists=1, rate=10, seconds=8 * trial.scale)
    if trial.server.kind.is_coedit:
        figures["sync"] = _disk_sync_ms(trial.server.folder, trial.sized(50))
    return figures


def _disk_sync_ms(folder, count):
    """The median wait for one more page of a file to be durable, beside the server's store."""
    times = []
    with (folder / "syncs").open("wb", buffering=0) as file:
        for _ in range(count):
            time.sleep(0.02)
            file.write(os.urandom(4096))
            times.append(_milliseconds(os.fsync, file))
    return median(times)


def hot(trial, presence=False):
    job = {"clients": trial.sized(50), "rate": 10, "seconds": 8 * trial.scale}
    return trial.run("type", rooms=trial.server.empty_rooms(1), presence=presence, **job)


def presence(trial):
    return hot(trial, presence=True)


def many(trial):
    rooms = trial.server.empty_rooms(trial.sized(200))
    return trial.run("type", rooms=rooms, clients=3, rate=3, seconds=8 * trial.scale)


def crash(trial):
    return trial.run("crash", rooms=trial.server.empty_rooms(1), after=trial.sized(5000))


def idle(trial):
    before = trial.server.resident_mb()
    rooms = trial.server.empty_rooms(trial.sized(500))
    figures = trial.run("idle", rooms=rooms, clients=10, seconds=2 * trial.scale)
    share = 1000 / (10 * len(rooms))
    growth_mb = figures["rss"] - before
    return figures | {"connection_kb": growth_mb * share, "join_cpu": figures["cpu"] * share}


class Paper:
    """A coedit document of numbered 100-byte paragraphs, some with a comment."""

    def __init__(self, trial, paragraphs, marks):
        self._trial = trial
        self._server = trial.server
        filler = "and the rest of this paragraph is here to give the document a realistic size"
        text = "".join(f"{f'{_quote(n)} {filler}':.<98}\n\n" for n in range(paragraphs))
        self._slug, self._token = self._server.create(_OPENING + text)
        self._headers = {"Authorization": f"Bearer {self._token}", "Prefer": "return=minimal"}
        self._middle = len(_OPENING) + paragraphs // 2 * 100 - 2
        comments = [
            {"type": "comment.add", "quote": _quote(n * paragraphs // marks), "text": "Is it so?"}
            for n in range(marks)
        ]
        self.post_all(comments)

    def post_all(self, ops):
        batches = (ops[first : first + 500] for first in range(0, len(ops), 500))
        return [result for batch in batches for result in self.post(operations=batch)["results"]]

    def post(self, **body):
        path = f"/documents/{self._slug}/ops"
        return self._server.request("POST", path, {"by": "ai:reviewer", **body}, self._headers)

    def call(self, method, route, body=None, token=None):
        headers = {"Authorization": f"Bearer {token or self._token}", "Prefer": "return=minimal"}
        return self._server.request(method, f"/documents/{self._slug}/{route}", body, headers)

    def post_at_once(self, bodies):
        path = f"/documents/{self._slug}/ops"
        return asyncio.run(post_at_once(self._server.ports, path, self._token, bodies))

    def state(self):
        return self._server.request("GET", f"/documents/{self._slug}/state", None, self._headers)

    def type(self, **job):
        """One editor types in the middle, and another watches."""
        rooms = [self._server.room(self._slug, self._token)]
        job = {"clients": 2, "typists": 1, "at": self._middle, "subscribe": True} | job
        return self._trial.run("type", rooms=rooms, **job)


def _quote(number):
    return f"Claim {number:05} holds"


def _milliseconds(call, *arguments, **keywords):
    began = time.perf_counter()
    call(*arguments, **keywords)
    return (time.perf_counter() - began) * 1000


def suggestions(trial):
    count = trial.sized(300)
    paper = Paper(trial, paragraphs=2 * count, marks=trial.sized(500))
    change = {"type": "suggestion.add", "kind": "replace", "content": "It is doubtful"}

    def suggest():
        health, suggestion = [], []
        # In turns of 30: both meet the same noise, and neither pays for the other's aftermath.
        for first in range(0, count, 30):
            turn = range(first, min(first + 30, count))
            suggestion += [_milliseconds(paper.post, quote=_quote(2 * n), **change) for n in turn]
            health += [_milliseconds(trial.server.request, "GET", "/healthz") for _ in turn]
        return {"health": median(health), "suggestion": median(suggestion)}

    figures = paper.type(rate=10, seconds=60, work=suggest)
    marks = [mark for mark in paper.state()["marks"].values() if mark["kind"] == "replace"]
    if len(marks) != count or any(mark["outdated"] for mark in marks):
        raise Failed("a suggestion is missing or off its words")
    return figures


def burst(trial):
    count, comments = trial.sized(1000), trial.sized(5000)
    paper = Paper(trial, paragraphs=comments, marks=comments)
    change = {"type": "suggestion.add", "kind": "replace", "content": "It is doubtful"}
    bodies = [change | {"quote": _quote(n * comments // count)} for n in range(count)]

    def suggest():
        began = time.perf_counter()
        size, reply = paper.post_at_once(bodies)
        seconds = time.perf_counter() - began
        if reply["markId"] not in reply["marks"] or len(reply["marks"]) <= comments:
            raise Failed("a reply does not list the marks")
        return {"seconds": seconds, "reply_mb": size / count / 1e6}

    figures = paper.type(rate=20, seconds=120, work=suggest)
    if len(paper.state()["marks"]) != comments + count:
        raise Failed("a suggestion is missing")
    return figures


def accepts(trial):
    figures = {}
    for size, count in (("small", trial.sized(1000)), ("large", trial.sized(10_000))):
        paper = Paper(trial, paragraphs=count, marks=0)
        change = {"type": "suggestion.add", "kind": "replace", "content": "It is doubtful"}
        made = paper.post_all([change | {"quote": _quote(n)} for n in range(count)])
        ops = [{"type": "suggestion.accept", "markId": result["markId"]} for result in made]

        def accept_all(paper=paper, ops=ops):
            return {"accepted": len(paper.post_all(ops))}

        typed = paper.type(rate=20, seconds=120, work=accept_all, label=f"-{size}")
        if paper.state()["markdown"].count("It is doubtful") != count:
            raise Failed("an accepted suggestion is missing")
        figures[size] = typed["cpu"] / count * 1e6
    # A run that is scaled down can end before the first key.
    return figures | ({"slowest": typed["slowest"]} if typed["keys"] else {})


def agents(trial):
    count = trial.sized(1000)
    paper = Paper(trial, paragraphs=count, marks=0)

    def edit(number):
        change = {"kind": "insert", "quote": _quote(number), "content": " (checked)"}
        return _milliseconds(paper.post, type="edit.apply", **change)

    def edit_all():
        began = time.perf_counter()
        with ThreadPoolExecutor(8) as pool:
            times = list(pool.map(edit, range(count)))
        return {"rate": count / (time.perf_counter() - began), "edit": median(times)}

    figures = paper.type(rate=10, seconds=60, work=edit_all)
    text = paper.state()["markdown"]
    if not all(f"{_quote(number)} (checked) and" in text for number in range(count)):
        raise Failed("an agent's edit is missing")
    return figures


def growth(trial):
    figures = {}
    large = trial.sized(10_000)
    for size, paragraphs, marks in (("small", 100, 0), ("large", large, large // 2)):
        paper = Paper(trial, paragraphs, marks)
        typed = paper.type(rate=100, seconds=4 * trial.scale, label=f"-{size}")
        figures |= {size: typed["cpu"] / typed["keys"] * 1e6, f"{size}_p50": typed["p50"]}
    return figures


def orphans(trial):
    """The typist is at the very place where one of the marks lost its words."""
    figures = {}
    paragraphs, count = trial.sized(10_000), trial.sized(1000)
    for name, marks in (("usual", 0), ("orphans", count)):
        paper = Paper(trial, paragraphs, marks)
        whole = text = paper.state()["markdown"]
        for number in range(count):
            text = text.replace(_quote(number * paragraphs // count), "")
        paper.post(type="document.set", content=text)
        at = text.index("\n\n and", len(text) // 3) + 2
        typed = paper.type(rate=100, seconds=4 * trial.scale, label=f"-{name}", at=at)
        figures[name] = typed["cpu"] / typed["keys"] * 1e6
        if sum(mark["orphaned"] for mark in paper.state()["marks"].values()) != marks:
            raise Failed("a mark is not orphaned")
        began = trial.server.cpu_seconds()
        paper.post(type="version.restore", content=whole)
        figures[f"{name}_restore"] = (trial.server.cpu_seconds() - began) * 1000
        if any(mark["orphaned"] for mark in paper.state()["marks"].values()):
            raise Failed("a mark did not come back with its words")
    return figures


def changes(trial):
    """The typist is inside the words of one of the changes."""
    figures = {}
    paragraphs, count = trial.sized(10_000), trial.sized(1000)
    for name, tracked in (("usual", False), ("changes", True)):
        paper = Paper(trial, paragraphs, 0)
        paper.call("PUT", "tracking", {"enabled": tracked})
        agent = paper.call("POST", "access-links", {"role": "editor", "kind": "agent"})["token"]
        whole = text = paper.state()["markdown"]
        for number in range(count):
            quote = _quote(number * paragraphs // count)
            text = text.replace(f"{quote} and", f"{quote} whereas")
        paper.call("POST", "ops", {"type": "document.set", "content": text}, agent)
        at = text.index("whereas", len(text) // 3) + 3
        typed = paper.type(rate=100, seconds=4 * trial.scale, label=f"-{name}", at=at)
        figures[name] = typed["cpu"] / typed["keys"] * 1e6
        listed = paper.call("GET", "changes")["changes"]
        if len(listed) != count * tracked:
            raise Failed("an edit is not a change of its own")
    growth = len(paper.state()["markdown"]) - len(text)
    began = trial.server.cpu_seconds()
    paper.post_all([{"type": "change.revert", "changeId": change["id"]} for change in listed])
    figures["revert"] = (trial.server.cpu_seconds() - began) * 1000
    if "whereas" in (text := paper.state()["markdown"]) or len(text) != len(whole) + growth:
        raise Failed("the reverts did not take out just the agent's words")
    return figures


@dataclass(frozen=True)
class Workload:
    run: Callable
    repeated: tuple = ()  # the servers that a target compares, which run in every round
    once: tuple = ()  # those of the first round only

    @property
    def servers(self):
        return self.repeated + self.once


WORKLOADS = {
    "replay": Workload(replay, _RIVALS, ("pycrdt", *_POSTGRES)),
    "lone": Workload(lone, ("coedit", "hocuspocus")),
    "hot": Workload(hot, _RIVALS, ("pycrdt", *_POSTGRES)),
    "presence": Workload(presence, once=("coedit", "hocuspocus")),
    "many": Workload(many, ("coedit", "hocuspocus", *_POSTGRES), ("y-websocket", "pycrdt")),
    "suggestions": Workload(suggestions, ("coedit",)),
    "burst": Workload(burst, ("coedit", "postgres-2")),
    "accepts": Workload(accepts, once=("coedit",)),
    "agents": Workload(agents, once=("coedit",)),
    "growth": Workload(growth, ("coedit",)),
    "orphans": Workload(orphans, ("coedit",)),
    "changes": Workload(changes, ("coedit",)),
    "folder": Workload(folder, once=("coedit",)),
    "idle": Workload(idle, ("coedit", "hocuspocus"), ("y-websocket", "pycrdt")),
    "crash": Workload(crash, once=(*["coedit"] * 10, *_PEERS, *_POSTGRES)),
}
