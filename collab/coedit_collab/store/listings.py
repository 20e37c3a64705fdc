"""Listings of what the store holds, for the operator. No document's text is read."""

from collections.abc import Iterator
from typing import NamedTuple

from coedit_collab.records import Json
from coedit_collab.store.database import Database

_ROWS_COMPARED = 20_000
_RECENT_AUDIT_ROWS = 200_000


class Listing(NamedTuple):
    source: str  # its columns have the names of the fields
    fields: str
    searched: str
    order: str
    shown: int = 100
    where: str = "TRUE"


_HEADS = """SELECT slug, title, share_state AS "shareState", run, epoch AS "accessEpoch", revision,
    updated_at AS "updatedAt", 0 AS "isSpace" FROM documents
    UNION ALL SELECT id, name, CASE deleted WHEN 0 THEN 'ACTIVE' ELSE 'DELETED' END, NULL, NULL,
    revision, updated_at, 1 FROM spaces"""
NEWEST = Listing(
    _HEADS,
    "slug title shareState run accessEpoch revision updatedAt isSpace",
    "slug title",
    '"updatedAt" DESC',
    50,
)
_SIZE = " + ".join(
    f"(SELECT coalesce(sum(length(data)), 0) FROM {table} WHERE slug = heads.slug)"
    for table in ("snapshots", "projections", "versions")
)
_FILES = " + ".join(
    f"(SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM {rows} = heads.slug)"
    for rows in ("attachments WHERE slug", "entries WHERE space")
)
LARGEST = NEWEST._replace(
    source=f"SELECT *, {_SIZE} + {_FILES} AS bytes FROM ({_HEADS}) AS heads",
    fields=f"{NEWEST.fields} bytes",
    order="bytes DESC",
)
LINKS = Listing(
    """SELECT links.slug, links.id, links.name, role, links.kind, links.created_at AS "createdAt",
        CASE WHEN maker.revoked = 1 OR principal = '' THEN 1 ELSE links.revoked END AS revoked
    FROM links
    LEFT JOIN sponsors ON sponsors.slug = links.slug AND sponsors.id = links.id
    LEFT JOIN principals maker ON maker.id = principal
    UNION ALL SELECT space, id, name, role, kind, created_at, revoked
    FROM members JOIN principals ON id = principal WHERE source = 'link'""",
    "id name role kind revoked createdAt",
    "id name role kind",
    '"createdAt" DESC, id',
)
# A row is also found by the name of the link that acted, or that was changed.
TRAIL = Listing(
    """SELECT audit.id, audit.slug, at, audit.epoch AS "accessEpoch", link, action, outcome, code,
        coalesce(actor, used.name, acting.name,
            CASE coalesce(used.role, members.role) WHEN 'owner' THEN 'the owner' END) AS actor,
        coalesce(used.name, acting.name) AS "linkName",
        coalesce('the link of ' || coalesce(changed.name, altered.name), target) AS target
    FROM audit
    LEFT JOIN links used ON used.slug = audit.slug AND used.id = link
    LEFT JOIN links changed ON changed.slug = audit.slug AND changed.id = target
    LEFT JOIN principals acting ON acting.id = link
    LEFT JOIN members ON members.space = audit.slug AND members.principal = link
    LEFT JOIN principals altered ON altered.id = target""",
    "slug at accessEpoch actor link linkName action target outcome code",
    "slug actor link linkName action target outcome code",
    "id DESC",
)
# Rows are counted, since a restore leaves a gap in the ids.
_LAST_TOO_OLD = f"SELECT id FROM audit ORDER BY id DESC LIMIT 1 OFFSET {_RECENT_AUDIT_ROWS}"
# An eviction has a cause after its target when it was that link which lost access.
SHUT_OUT = TRAIL._replace(
    where=f"id > coalesce(({_LAST_TOO_OLD}), 0) "
    "AND (outcome <> 'applied' OR action = 'connection.evicted' AND target LIKE '%; %')"
)


async def read_listing(
    database: Database, listing: Listing, slug: str | None, word: str | None
) -> Iterator[Json]:
    """Neither database folds accents, so the word only rules out rows of plain ASCII."""
    fields, where, given = listing.fields.split(), listing.where, []
    if slug is not None:
        given.append(slug)
        where += " AND slug = $1"
    if word:
        given.append(f"%{word.replace('!', '!!').replace('%', '!%').replace('_', '!_')}%")
        text = " || ' ' || ".join(
            f"""coalesce("{name}", '')""" for name in listing.searched.split()
        )
        beyond_ascii = "~ '[^ -~]'" if database.dialect == "postgres" else "GLOB '*[^ -~]*'"
        where += f" AND (lower({text}) LIKE ${len(given)} ESCAPE '!' OR ({text}) {beyond_ascii})"
    columns = ", ".join(f'"{name}"' for name in fields)
    query = (
        f"SELECT {columns} FROM ({listing.source}) AS listed WHERE {where} ORDER BY {listing.order}"
    )
    rows = await database.fetch(
        f"{query} LIMIT {_ROWS_COMPARED if word else listing.shown}", *given
    )
    return (dict(zip(fields, row, strict=True)) for row in rows)
