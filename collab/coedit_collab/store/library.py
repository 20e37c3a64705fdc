"""All that one account has a role in. These reads load no room."""

from typing import NamedTuple

from coedit_collab.records import Role, ShareState
from coedit_collab.store.awaiting import OPEN
from coedit_collab.store.database import Reader
from coedit_collab.store.index.schema import ALONE

_SPACES = """SELECT id, name, role FROM members JOIN spaces ON id = space
    WHERE principal = $1 AND deleted = 0 ORDER BY name, id"""
_GRANTS = """SELECT grants.slug, role, space FROM grants
    LEFT JOIN entries ON entries.slug = grants.slug WHERE principal = $1"""
_DOCUMENTS = f"""
    SELECT documents.slug, title, share_state, updated_at, entries.space, path, members.role,
        grants.role, (SELECT count(*) FROM marks WHERE marks.slug = documents.slug AND {OPEN}),
        (SELECT type FROM reviews WHERE reviews.slug = documents.slug ORDER BY id DESC LIMIT 1)
    FROM documents LEFT JOIN entries ON entries.slug = documents.slug
    LEFT JOIN members ON members.space = entries.space AND members.principal = $1
    LEFT JOIN grants ON grants.slug = documents.slug AND grants.principal = $1
    WHERE documents.slug IN (SELECT slug FROM grants WHERE principal = $1 UNION
        SELECT slug FROM members JOIN entries ON entries.space = members.space WHERE principal = $1)
    AND share_state <> 'DELETED' AND coalesce(trash, '') = '' AND coalesce(erased, 0) = 0
    ORDER BY updated_at DESC, documents.slug"""


class Roles(NamedTuple):
    in_spaces: dict[str, Role]
    on_documents: dict[str, Role]
    alone: list[str]  # those of the documents that are in no space
    spaces: set[str]  # as the index knows them: all where it may read something


class OwnSpace(NamedTuple):
    id: str
    name: str
    role: Role


class OwnDocument(NamedTuple):
    slug: str
    title: str
    share_state: ShareState
    updated_at: int
    space: str | None
    path: str | None
    space_role: Role | None
    granted: Role | None
    open_marks: int
    last_review: str | None  # the type of that event


async def read_roles(reader: Reader, account: str) -> Roles:
    spaces, grants = await reader.read([(_SPACES, (account,)), (_GRANTS, (account,))])
    return Roles(
        {space: role for space, _, role in spaces},
        {slug: role for slug, role, _ in grants},
        [slug for slug, _, space in grants if space is None],
        {row[0] for row in spaces} | {space or ALONE for _, _, space in grants},
    )


async def read_library(reader: Reader, account: str) -> tuple[list[OwnSpace], list[OwnDocument]]:
    """The documents are newest first, and none is in the trash."""
    spaces, documents = await reader.read([(_SPACES, (account,)), (_DOCUMENTS, (account,))])
    return [OwnSpace(*row) for row in spaces], [OwnDocument(*row) for row in documents]
