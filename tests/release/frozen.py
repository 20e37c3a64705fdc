"""A release's fixtures: how they are laid out, loaded and compared."""

import json
import os
import sqlite3
from contextlib import closing
from hashlib import sha256
from operator import itemgetter
from pathlib import Path

import asyncpg

from tests.support.documents import Doc

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("v[0-9]*"))
CENTURY_DAYS = 36_500

# A fixture only gets older, so nothing in it may expire. The address keeps ports out of replies.
SETTINGS = {
    "public_url": "https://docs.example.org",
    "event_retention_days": CENTURY_DAYS,
    "audit_retention_days": CENTURY_DAYS,
    "idempotency_hours": CENTURY_DAYS * 24,
    "session_seconds": CENTURY_DAYS * 24 * 3600,
}
OWNER_READS = (
    *("state", "snapshot", "versions", "authors", "events/pending?after=0", "audit"),
    *("access-links", "policy", "export", "export?format=critic"),
)


def read_json(path):
    return json.loads(path.read_bytes())


def load_sqlite(dump, data):
    data.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(data / "coedit.db")) as connection:
        connection.executescript(dump.read_bytes().decode())


async def load_postgres(dump, url):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(dump.read_bytes().decode())
    finally:
        await connection.close()


def owner_of(server, document):
    token = document["tokens"]["owner"]
    return Doc(server, document["slug"], token, token)


def answer(response):
    """Without the wording of an error, which may change, and the time of the read."""
    if "json" not in response.headers["content-type"]:
        return {"status": response.status_code, "bytes": response.content.decode("latin-1")}
    body = response.json()
    for field in ("error", "generatedAt"):
        body.pop(field, None)
    return {"status": response.status_code, "body": body}


async def read_everything(server, documents):
    """What the owner reads of each document, and what each other link is let in as."""
    answers = {}
    for name, document in documents.items():
        owner = owner_of(server, document)
        reads = {path: answer(await owner.get(path)) for path in OWNER_READS}
        for version in reads["versions"]["body"].get("versions", []):
            path = f"versions/{version['id']}"
            reads[path] = answer(await owner.get(path))
        for link, token in document["tokens"].items():
            response = await owner.with_token(token).get("state")
            known = {key: response.json().get(key) for key in ("role", "name", "code")}
            reads[f"as {link}"] = {"status": response.status_code, **known}
        answers[name] = reads
    return answers


def differences(then, now, path=""):
    """Where `now` departs from `then`. An object may gain fields, but not `marks` a mark."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from differences(value, now[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
        if path.endswith("/marks"):
            yield from (f"{path}/{key} has appeared" for key in now.keys() - then.keys())
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        if path.endswith("/links") and all(isinstance(link, dict) for link in then + now):
            # Links that were made together come in no set order.
            then, now = (sorted(links, key=itemgetter("tokenId")) for links in (then, now))
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif then != now or isinstance(then, bool) != isinstance(now, bool):
        yield f"{path} was {then!r}, and is {now!r}"


def record_stem(file):
    """How release 1 names the record of a file that is opened without `--server`."""
    return sha256(b"\n" + os.fsencode(file)).hexdigest()[:32]


def assert_same(then, now):
    found = list(differences(then, now))
    assert not found, "\n".join(found)
