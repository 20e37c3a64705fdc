"""What the store holds, for the admin page. No document's text is read."""

from coedit_collab.records import Json
from coedit_collab.store.database import Reader, Row
from coedit_collab.views import iso_time

_DOCUMENTS = "SELECT slug, title, share_state, run, epoch, revision, updated_at FROM documents"
_DOCUMENTS_SHOWN = 50
_ROWS_SHOWN = 100
# A change to a link is found by that link's name.
_TRAIL = """
    SELECT audit.id, at, epoch, actor, link, action, outcome, code,
        coalesce('the link of ' || links.name, target) AS target
    FROM audit LEFT JOIN links ON links.slug = audit.slug AND links.id = target
    WHERE audit.slug = $1"""


async def find_documents(reader: Reader, words: str) -> Json:
    total, rows = await reader.read(
        [
            ("SELECT count(*) FROM documents", ()),
            (
                f"{_DOCUMENTS} WHERE {_holds(('slug', 'title'), '$1')} "
                f"ORDER BY updated_at DESC LIMIT {_DOCUMENTS_SHOWN}",
                (_pattern(words),),
            ),
        ]
    )
    return {"documentCount": total[0][0], "documents": [_document_view(row) for row in rows]}


async def describe_document(reader: Reader, slug: str, words: str) -> Json:
    """With its links and the newest rows of its audit trail, as far as they hold the words."""
    of_link = ("id", "name", "role", "kind")
    of_entry = ("actor", "link", "action", "target", "outcome", "code")
    documents, links, audit = await reader.read(
        [
            (f"{_DOCUMENTS} WHERE slug = $1", (slug,)),
            (
                f"SELECT revoked, {', '.join(of_link)} FROM links WHERE slug = $1 "
                f"AND {_holds(of_link, '$2')} ORDER BY created_at DESC, id LIMIT {_ROWS_SHOWN}",
                (slug, _pattern(words)),
            ),
            (
                f"SELECT at, epoch, {', '.join(of_entry)} FROM ({_TRAIL}) AS trail "
                f"WHERE {_holds(of_entry, '$2')} ORDER BY id DESC LIMIT {_ROWS_SHOWN}",
                (slug, _pattern(words)),
            ),
        ]
    )
    return {
        "documents": [_document_view(row) for row in documents],
        "links": [dict(zip(("revoked", *of_link), row, strict=True)) for row in links],
        "audit": [
            {"at": iso_time(at), "accessEpoch": epoch, **dict(zip(of_entry, rest, strict=True))}
            for at, epoch, *rest in audit
        ],
    }


def _holds(columns: tuple[str, ...], pattern: str) -> str:
    text = " || ' ' || ".join(f"coalesce({column}, '')" for column in columns)
    return f"lower({text}) LIKE lower({pattern}) ESCAPE '!'"


def _pattern(words: str) -> str:
    plain = words.replace("!", "!!").replace("%", "!%").replace("_", "!_")
    return f"%{'%'.join(plain.split())}%"


def _document_view(row: Row) -> Json:
    names = ("slug", "title", "shareState", "run", "accessEpoch", "revision")
    return dict(zip(names, row[:-1], strict=True)) | {"updatedAt": iso_time(row[-1])}
