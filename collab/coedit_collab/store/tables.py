"""The registry of tables. Writing, deleting, backup, restore and check all go by it."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coedit_collab.store import codecs


@dataclass(eq=False)
class Table:
    name: str
    columns: list[str]
    key: str = "slug, id"  # the columns by which a row is put or updated
    keeps_first: bool = False  # putting a row that is there changes nothing
    # Deleting
    order: str = "id"  # what orders a document's rows
    content: str = "data"  # what may be long in a row
    erased: str | None = "TRUE"  # the rows that go with a deleted document
    # Backups
    record: str | None = None  # the type of its rows in one. None if a restore rebuilds them.
    backed_up: str = "TRUE"  # which rows those are
    binary: bool = False  # whether `data` is bytes
    read_row: Callable[[Any], object] = lambda row: None  # raises if the row is damaged


def _chunks(name: str, *more: str, **facts: Any) -> Table:
    columns = ["slug", *codecs.CHUNK.columns, *more]
    return Table(name, columns, order="revision", binary=True, **facts)


META = Table("meta", ["name", "value"], key="name")
DOCUMENTS = Table("documents", codecs.HEAD.columns, key="slug", erased=None)
LINKS = Table("links", ["slug", "revision", *codecs.LINK.columns], erased=None, record="link")
LOG = _chunks("log", key="slug, revision")
SNAPSHOTS = _chunks("snapshots", key="slug, revision", keeps_first=True)
PROJECTIONS = _chunks("projections", key="slug")
SET_ASIDE = _chunks("set_aside", "run", "source", record="set_aside")
AUTHORS = Table(
    "authors",
    ["slug", "revision", "client", "clock", "name", "kind", "link"],
    key="slug, client, clock",
    keeps_first=True,
    order="revision",
    content="name",
)
# `settled` is 0 for a mark of the document's state, 1 for one on record only, 2 for a deleted one.
MARKS = Table(
    "marks",
    ["slug", "revision", "id", "settled", "data"],
    record="settled_mark",
    backed_up="settled = 1",
    read_row=lambda row: codecs.decode_mark(row["data"]),
)
VERSIONS = Table(
    "versions",
    ["slug", *codecs.VERSION.columns, "data"],
    record="version",
    binary=True,
    read_row=lambda row: (zlib.decompress(row["data"]).decode(), json.loads(row["authors"])),
)
EVENTS = Table(
    "events",
    ["slug", *codecs.EVENT.columns],
    erased="type <> 'document.deleted'",
    record="event",
    read_row=lambda row: json.loads(row["data"]),
)
REVIEWS = Table(
    "reviews",
    ["slug", *codecs.REVIEW.columns],
    record="review",
    read_row=lambda row: json.loads(row["data"]),
)
AUDIT = Table(
    "audit",
    ["id", *codecs.AUDIT_ENTRY.columns],
    content="coalesce(target, '')",
    erased=None,
    record="audit",
)
RECEIPTS = Table(
    "receipts",
    ["slug", "id", *codecs.RECEIPT.columns],
    content="result",
    erased="""result NOT LIKE '%"shareState":"DELETED"%'""",
    record="receipt",
    read_row=lambda row: json.loads(row["result"]),
)
ATTACHMENTS = Table(
    "attachments",
    ["slug", *codecs.ATTACHMENT.columns],
    key="slug, path",
    order="path",
    content="path",
    record="attachment",
)
SETTINGS = Table("settings", ["slug", "id", "value"], content="value", record="setting")
ATTACHED = (
    "sha256 IN (SELECT sha256 FROM attachments WHERE slug IN "
    "(SELECT slug FROM documents WHERE share_state <> 'DELETED'))"
)
# No document owns these rows: see `contents.py`.
CONTENTS = Table(
    "contents",
    ["sha256", "number", "data"],
    key="sha256, number",
    erased=None,
    record="content",
    backed_up=f"({ATTACHED} OR sha256 IN (SELECT sha256 FROM entries WHERE erased = 0))",
    binary=True,
)
UPLOADS = Table("uploads", ["slug", "id", "sha256", "at"], erased=None)

SPACES = Table("spaces", codecs.SPACE.columns, key="id", erased=None, record="space")
PRINCIPALS = Table(
    "principals", codecs.PRINCIPAL.columns, key="id", erased=None, record="principal"
)
MEMBERS = Table(
    "members", ["space", "principal", "role"], key="space, principal", erased=None, record="member"
)
# A link of a document that a principal made, itself or through other links. `principal` is empty
# once the link has ended with an account.
SPONSORS = Table("sponsors", ["slug", "id", "principal"], erased=None, record="sponsor")
# `folded` and `name` are the keys of its path and of its last name: see the engine's `tree.py`.
ENTRIES = Table(
    "entries",
    ["space", *codecs.ENTRY.columns, "folded", "name"],
    key="space, id",
    erased=None,
    record="entry",
)
TRASH = Table(
    "trash", ["space", *codecs.DELETION.columns], key="space, id", erased=None, record="deletion"
)
# Which events a space has, and under which ids: see `feeds.py`.
FEED = Table(
    "feed",
    ["arrival", "space", "id", "slug", "event", "path", "at"],
    key="slug, event",
    order="event",
    content="space",
    erased=None,
    record="feed",
)
FEED_HEADS = Table("feed_heads", ["space", "last_id"], key="space", erased=None, record="feed_head")
# The indexer takes a document's rows out: see `index/schema.py`.
INDEX_DOCUMENTS = Table(
    "index_documents",
    ["number", "slug", "space", "path", "run", "revision", "stamp", "layout"],
    erased=None,
)
INDEX_PARTS = Table("index_parts", ["id", "words", "terms", "links", "data"], erased=None)
OF_INDEX = (INDEX_DOCUMENTS, INDEX_PARTS)
OF_SPACES = (SPACES, PRINCIPALS, MEMBERS, SPONSORS, ENTRIES, TRASH, FEED, FEED_HEADS)

CREDENTIALS = Table(
    "credentials", codecs.CREDENTIAL.columns, key="token_hash", erased=None, record="credential"
)
# An account's role on one document. Its role in a space is a row of `members`.
GRANTS = Table(
    "grants",
    ["slug", "principal", "role"],
    key="slug, principal",
    order="principal",
    content="role",
    record="grant",
)
ACCOUNTS = Table("accounts", codecs.ACCOUNT.columns, key="id", erased=None, record="account")
IDENTITIES = Table("identities", codecs.IDENTITY.columns, key="id", erased=None, record="identity")
# A backup has none: a restore begins another run, in which their places would mean nothing.
# It has the tracked changes that they would leave instead.
STREAMS = Table("streams", ["slug", "revision", "id", "ended_at", "data"])
NOTICES = Table(
    "notices",
    codecs.NOTICE.columns,
    key="slug, event, account",
    order="event",
    content="text",
    record="notice",
)
# The last id of an account's notices, and the one that a program has in hand.
INBOXES = Table(
    "inboxes",
    ["account", "last_id", "runner", "taken", "taken_until"],
    key="account",
    erased=None,
    record="inbox",
)
# A deleted document's webhook is dropped once it has been told.
WEBHOOKS = Table(
    "webhooks",
    codecs.WEBHOOK.columns,
    key="id",
    erased=None,
    record="webhook",
    read_row=lambda row: json.loads(row["aside"]),
)
DELIVERIES = Table("deliveries", codecs.DELIVERY.columns, key="id", erased=None)
# An account that a document or a space once had as a member, so that it can be told so.
REMOVALS = Table("removals", ["slug", "id"], keeps_first=True, content="id", record="removal")
OF_TEAMS = (
    NOTICES,
    INBOXES,
    WEBHOOKS,
    DELIVERIES,
    ACCOUNTS,
    IDENTITIES,
    STREAMS,
    CREDENTIALS,
    GRANTS,
    REMOVALS,
)

# The text and its past, in rows with checksums.
HISTORY = (SNAPSHOTS, LOG, PROJECTIONS)
# All but `meta`, which is about the store itself. A backup has their rows in this order.
TABLES = (
    DOCUMENTS,
    *HISTORY,
    AUTHORS,
    LINKS,
    MARKS,
    VERSIONS,
    EVENTS,
    REVIEWS,
    AUDIT,
    RECEIPTS,
    SET_ASIDE,
    ATTACHMENTS,
    CONTENTS,
    UPLOADS,
    SETTINGS,
    *OF_SPACES,
    *OF_INDEX,
    *OF_TEAMS,
)
BY_RECORD = {table.record: table for table in TABLES if table.record}
