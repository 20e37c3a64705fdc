"""What the store holds, for the admin page. No document's text is read."""

from coedit_collab.records import Json
from coedit_collab.store.database import Reader, Row
from coedit_collab.views import iso_time

_DOCUMENTS = "SELECT slug, title, share_state, run, epoch, revision, updated_at FROM documents"
_DOCUMENTS_SHOWN = 50
_AUDIT_SHOWN = 100


async def find_documents(reader: Reader, words: str) -> Json:
    matching = "slug || ' ' || title"
    total, rows = await reader.read(
        [
            ("SELECT count(*) FROM documents", ()),
            (
                f"{_DOCUMENTS} WHERE {_holds(matching, '$1')} "
                f"ORDER BY updated_at DESC LIMIT {_DOCUMENTS_SHOWN}",
                (_pattern(words),),
            ),
        ]
    )
    return {"documentCount": total[0][0], "documents": [_document_view(row) for row in rows]}


async def describe_document(reader: Reader, slug: str, words: str) -> Json:
    """With the newest rows of its audit trail that hold the words."""
    columns = ("actor", "link", "action", "target", "outcome", "code")
    matching = " || ' ' || ".join(f"coalesce({column}, '')" for column in columns)
    documents, audit = await reader.read(
        [
            (f"{_DOCUMENTS} WHERE slug = $1", (slug,)),
            (
                f"SELECT at, epoch, {', '.join(columns)} FROM audit WHERE slug = $1 "
                f"AND {_holds(matching, '$2')} ORDER BY id DESC LIMIT {_AUDIT_SHOWN}",
                (slug, _pattern(words)),
            ),
        ]
    )
    return {
        "documents": [_document_view(row) for row in documents],
        "audit": [
            {"at": iso_time(at), "accessEpoch": epoch, **dict(zip(columns, rest, strict=True))}
            for at, epoch, *rest in audit
        ],
    }


def _holds(text: str, pattern: str) -> str:
    return f"lower({text}) LIKE lower({pattern}) ESCAPE '!'"


def _pattern(words: str) -> str:
    plain = words.replace("!", "!!").replace("%", "!%").replace("_", "!_")
    return f"%{'%'.join(plain.split())}%"


def _document_view(row: Row) -> Json:
    names = ("slug", "title", "shareState", "run", "accessEpoch", "revision")
    return dict(zip(names, row[:-1], strict=True)) | {"updatedAt": iso_time(row[-1])}
