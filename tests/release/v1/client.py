"""A program written against release 1. It uses only what that release calls stable.

Run it with the Python that coedit is installed in. It is never edited to suit a later release.
"""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import httpx
from mcp import Client, StdioServerParameters
from pycrdt import Doc, Text, create_sync_message, create_update_message, handle_sync_message
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient
from websockets import ConnectionClosed
from websockets.sync.client import connect

from coedit import Settings, create_app

COEDIT = [sys.executable, "-m", "coedit"]


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    body = response.json()
    assert (body["success"], body["retryable"]) == (False, False) and body["error"]
    return response.status_code, body["code"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def serving():
    settings = {"API_KEY": "key", "OPERATOR_TOKEN": "operator", "MAX_COMMENT_BYTES": "50"}
    env = os.environ | {f"COEDIT_{name}": value for name, value in settings.items()}
    command = [*COEDIT, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    with (
        open("log", "w") as log,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            yield server.stdout.readline().removeprefix("coedit is serving at ").strip()
        finally:
            server.terminate()


def review(doc, owner):
    link = ok(doc.post("access-links", json={"role": "editor", "kind": "agent", "name": "Bot"}))

    def op(type, headers=None, **fields):
        headers = bearer(link["accessToken"]) | (headers or {})
        return doc.post("ops", json={"type": type, **fields}, headers=headers)

    change = {"kind": "replace", "quote": "Friday", "content": "Monday"}
    mark = ok(op("suggestion.add", {"Idempotency-Key": "once"}, **change))["markId"]
    assert ok(op("suggestion.add", {"Idempotency-Key": "once"}, **change))["markId"] == mark
    assert ok(doc.get("state"))["marks"][mark]["by"] == "ai:Bot"
    assert "{~~Friday~>Monday~~}" in doc.get("export?format=critic").text
    version = ok(doc.post("versions", json={"name": "Before"}))["id"]
    ok(doc.post("ops", json={"type": "suggestion.accept", "markId": mark}))
    assert {"op": "insert", "text": "Monday"} in ok(doc.get(f"diff?from={version}"))["changes"]
    assert ("Monday", "agent") in [(s["text"], s["kind"]) for s in ok(doc.get("authors"))["spans"]]
    block = ok(doc.get("snapshot"))["blocks"][0]["stableRef"]
    assert ok(op("block.replace", ref=block, blocks=["# Dry"], dryRun=True))["diff"]

    ok(doc.put("policy", json={"rules": [{"id": "legal", "section": "Legal"}]}))
    assert refusal(op("text.replace", find="None", content="All")) == (403, "POLICY_DENIED")
    assert refusal(op("comment.add", quote="absent", text="?")) == (409, "ANCHOR_NOT_FOUND")
    assert refusal(op("comment.add", text="x" * 51)) == (413, "TOO_LARGE")
    assert refusal(op("no.such.op")) == (400, "INVALID_REQUEST")
    assert refusal(doc.get("state", headers=bearer("wrong"))) == (401, "UNAUTHORIZED")
    assert "POLICY_DENIED" in [entry["code"] for entry in ok(doc.get("audit"))["entries"]]
    events = ok(doc.get("events/pending?after=0&types=suggestion"))["events"]
    assert [e["type"] for e in events] == ["suggestion.replace.added", "suggestion.accepted"]
    with doc.stream("GET", "events/stream", headers={"Last-Event-ID": "1"}) as stream:
        assert "suggestion.replace.added" in next(x for x in stream.iter_lines() if "data:" in x)

    ok(doc.post("bridge/comments", json={"by": "ai:proof", "quote": "Ship", "text": "When?"}))
    assert ok(doc.get("v3/document", headers={"x-share-token": owner}))["ok"] is True


def sockets(url, doc, slug, token):
    def sized(text):
        return bytes([len(text)]) + text.encode()

    def edit(socket, prefix, words):
        ydoc = Doc()
        text = ydoc.get("markdown", type=Text)
        socket.send(prefix + create_sync_message(ydoc))
        while True:
            message = socket.recv(30)[len(prefix) :]
            if message[0] == 0 and (reply := handle_sync_message(message[1:], ydoc)):
                socket.send(prefix + reply)
                break
        before = ydoc.get_state()
        text += words
        socket.send(prefix + create_update_message(ydoc.get_update(before)))

    address, prefix = url.replace("http", "ws", 1), sized(slug)
    session = ok(doc.get("collab-session?name=Ann"))["session"]["token"]
    with connect(f"{address}/sync", proxy=None) as socket:
        socket.send(prefix + b"\x02\x00" + sized(token))
        edit(socket, prefix, "Hocuspocus.")
        for _ in ("the step 2", "the update"):
            while socket.recv(30) != prefix + b"\x08\x01":
                pass
    with connect(f"{address}/sync/{slug}?token={session}", proxy=None) as socket:
        edit(socket, b"", " Plain.")
        while not ok(doc.get("state"))["markdown"].endswith("Hocuspocus. Plain."):
            pass
        ok(doc.post("sessions/reset"))
        try:
            while True:
                socket.recv(30)
        except ConnectionClosed as closed:
            assert (closed.rcvd.code, closed.rcvd.reason) == (4000, "access-changed")


async def tools(url, link):
    stdio = StdioServerParameters(command=COEDIT[0], args=[*COEDIT[1:], "mcp", "--server", url])
    for name, server in (("http", f"{url}/mcp"), ("stdio", stdio)):
        async with Client(server) as client:
            said = {"link": link, "name": name, "quote": "Plan", "text": f"Over {name}"}
            assert not (await client.call_tool("comment", said)).is_error
            wait = {"link": link, "after": 0, "seconds": 120}
            assert "Monday" in (await client.call_tool("wait_for_events", wait)).content[0].text
            assert (
                f"Over {name}" in (await client.call_tool("read", {"link": link})).content[0].text
            )


def main():
    with serving() as url, httpx.Client(base_url=url, timeout=60) as http:
        for path in ("/healthz", "/readyz", "/agent-docs", "/.well-known/agent.json"):
            assert http.get(path).status_code == 200, path
        new = {"title": "Plan", "markdown": "# Plan\n\nShip on Friday.\n\n## Legal\n\nNone.\n"}
        assert refusal(http.post("/documents", json=new)) == (401, "UNAUTHORIZED")
        made = ok(http.post("/documents", json=new, headers={"X-Api-Key": "key"}))
        slug, owner = made["slug"], made["ownerSecret"]
        doc = httpx.Client(base_url=f"{url}/documents/{slug}/", headers=bearer(owner), timeout=60)
        review(doc, owner)
        sockets(url, doc, slug, made["accessToken"])
        asyncio.run(tools(url, made["tokenUrl"]))
        text = http.get(made["tokenUrl"], headers={"Accept": "text/markdown"}).text
        assert text == new["markdown"].replace("Friday", "Monday") + "Hocuspocus. Plain."
        metrics = http.get("/metrics", headers=bearer("operator")).text
        assert 'coedit_refusals_total{code="POLICY_DENIED"} 1' in metrics
        subprocess.run([*COEDIT, "backup", "backup", "--data", "data"], check=True)
    with open("log") as log:
        lines = [(line["event"], line.get("code")) for line in map(json.loads, log)]
    assert ("mutation refused", "POLICY_DENIED") in lines
    subprocess.run([*COEDIT, "restore", "backup", "--data", "copy", "--force"], check=True)
    subprocess.run([*COEDIT, "check", "--data", "copy"], check=True)

    app = create_app(Settings(data="copy"))
    with TestClient(Starlette(routes=[Mount("/docs", app)]), "http://127.0.0.1") as mounted:
        state = ok(mounted.get(f"/docs/api/agent/{slug}/state", headers=bearer(owner)))
        assert state["markdown"] == text
    print("The client of release 1 passed.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
