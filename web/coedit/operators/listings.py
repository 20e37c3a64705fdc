"""What the store holds, for the admin page. No document's text is read."""

import asyncio
from itertools import islice
from typing import NamedTuple

from coedit.operators.search import holds, searchable
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.store.database import Database, Row

_ROWS_COMPARED = 20_000
_RECENT_AUDIT_ROWS = 200_000


class _Listing(NamedTuple):
    source: str  # its columns have the names of the fields
    fields: str
    searched: str
    order: str
    shown: int = 100


_HEADS = """SELECT slug, title, share_state AS "shareState", run, epoch AS "accessEpoch", revision,
    updated_at AS "updatedAt" FROM documents"""
_DOCUMENTS = _Listing(
    _HEADS,
    "slug title shareState run accessEpoch revision updatedAt",
    "slug title",
    '"updatedAt" DESC',
    50,
)
_SIZE = " + ".join(
    f"(SELECT coalesce(sum(length(data)), 0) FROM {table} WHERE slug = heads.slug)"
    for table in ("snapshots", "projections", "versions")
)
_LARGEST = _DOCUMENTS._replace(
    source=f"SELECT *, {_SIZE} AS bytes FROM ({_HEADS}) AS heads",
    fields=f"{_DOCUMENTS.fields} bytes",
    order="bytes DESC",
)
_LINKS = _Listing(
    'SELECT slug, id, name, role, kind, revoked, created_at AS "createdAt" FROM links',
    "id name role kind revoked createdAt",
    "id name role kind",
    '"createdAt" DESC, id',
)
# A row is also found by the name of the link that acted, or that was changed.
_TRAIL = _Listing(
    """SELECT audit.id, audit.slug, at, epoch AS "accessEpoch", link, action, outcome, code,
        coalesce(actor, used.name, CASE used.role WHEN 'owner' THEN 'the owner' END) AS actor,
        used.name AS "linkName", coalesce('the link of ' || changed.name, target) AS target
    FROM audit
    LEFT JOIN links used ON used.slug = audit.slug AND used.id = link
    LEFT JOIN links changed ON changed.slug = audit.slug AND changed.id = target""",
    "slug at accessEpoch actor link linkName action target outcome code",
    "slug actor link linkName action target outcome code",
    "id DESC",
)
# An eviction has a cause after its target when it was that link which lost access.
_SHUT_OUT = "(outcome <> 'applied' OR action = 'connection.evicted' AND target LIKE '%; %')"


async def find_documents(database: Database, words: list[str]) -> Json:
    """On a full disk the largest come first. With words, the refusals that hold them come too."""
    listing = _LARGEST if database.write_fault and not database.shared else _DOCUMENTS
    found = {
        "documentCount": (await database.fetch("SELECT count(*) FROM documents"))[0][0],
        "documents": await _find(database, listing, words),
    }
    if words:
        recent = f"id > (SELECT max(id) FROM audit) - {_RECENT_AUDIT_ROWS}"
        found["audit"] = await _find(database, _TRAIL, words, f"{recent} AND {_SHUT_OUT}")
    return found


async def describe_document(database: Database, slug: str, words: list[str]) -> Json:
    """With its links and the newest rows of its audit trail, as far as they hold the words."""
    return {
        "documents": await _find(database, _DOCUMENTS, [], "slug = $1", slug),
        "links": await _find(database, _LINKS, words, "slug = $1", slug),
        "audit": await _find(database, _TRAIL, words, "slug = $1", slug),
    }


async def _find(
    database: Database, listing: _Listing, words: list[str], where: str = "TRUE", *given: str
) -> list[Json]:
    """Neither database folds accents, so it only rules out rows of plain ASCII."""
    fields, searched = listing.fields.split(), listing.searched.split()
    if words:
        text = " || ' ' || ".join(f"""coalesce("{name}", '')""" for name in searched)
        beyond_ascii = "~ '[^ -~]'" if database.shared else "GLOB '*[^ -~]*'"
        like = f"lower({text}) LIKE ${len(given) + 1} ESCAPE '!'"
        where += f" AND ({like} OR ({text}) {beyond_ascii})"
        plain = max(words, key=len).replace("!", "!!").replace("%", "!%").replace("_", "!_")
        given += (f"%{plain}%",)
    columns = ", ".join(f'"{name}"' for name in fields)
    rows = await database.fetch(
        f"SELECT {columns} FROM ({listing.source}) AS listed WHERE {where} "
        f"ORDER BY {listing.order} LIMIT {_ROWS_COMPARED if words else listing.shown}",
        *given,
    )
    places = [fields.index(name) for name in searched]
    matches = (row for row in rows if holds(searchable(row[at] for at in places), words))
    shown = await asyncio.to_thread(list, islice(matches, listing.shown))
    return [_view(fields, row) for row in shown]


def _view(fields: list[str], row: Row) -> Json:
    return {
        name: iso_time(value) if name in ("at", "createdAt", "updatedAt") else value
        for name, value in zip(fields, row, strict=True)
    }
