"""The routes of one document that `AsyncClient` has no method for."""

from collections.abc import AsyncIterator
from typing import Self, cast

from coedit.client.connection import Connection
from coedit.client.resource import Resource
from coedit.replies.common import Json
from coedit.replies.history import Versions
from coedit.replies.marks import Change, Mark

_PAGE = 500
_FILE = "/attachments/-"


class Document(Resource):
    def __init__(self, connection: Connection, slug: str, token: str) -> None:
        super().__init__(connection, f"/documents/{slug}", token)
        self.slug = slug

    @classmethod
    async def create(
        cls, connection: Connection, file: bytes, title: str, by: str, api_key: str | None = None
    ) -> Self:
        """From a file's own bytes. The result has the owner's token."""
        server = Resource(connection, "", api_key)
        made = await server.write("POST", "/documents", file, title=title, by=by)
        return cls(connection, made["slug"], made["ownerSecret"])

    async def session(self, name: str | None = None) -> Json:
        """`name` is who writes, if the link has none."""
        return await self.get("/collab-session", name=name)

    async def mark(self, mark_id: str) -> Mark:
        """A comment or a suggestion, open or settled."""
        return cast(Mark, (await self.get("/marks", markId=mark_id))["marks"][mark_id])

    async def changes(self) -> list[Change]:
        """The open ones, in the order of the text."""
        return list((await self.get("/changes"))["changes"])

    async def settled_changes(self) -> AsyncIterator[Change]:
        """The last changed comes first."""
        async for page in self.pages("/changes", status="settled", limit=_PAGE):
            for change in page["changes"]:
                yield change

    async def track(self, base: str | None = None, by: str | None = None) -> None:
        """Turns tracking on. The difference from `base` takes the place of all changes."""
        body: Json = {"enabled": True} | ({} if base is None else {"base": base})
        await self.write("PUT", "/tracking", body | ({"by": by} if by else {}))

    async def versions(self) -> Versions:
        return cast(Versions, await self.get("/versions"))

    async def version_text(self, version_id: str) -> str:
        return str((await self.get(f"/versions/{version_id}"))["markdown"])

    async def keep_version(self) -> None:
        await self.tell("POST", "/versions")

    async def name_version(self, name: str) -> None:
        await self.write("POST", "/versions", {"name": name})

    async def set_format(self, form: Json) -> None:
        await self.tell("PUT", "/file-format", form)

    async def authors(self) -> list[Json]:
        return list((await self.get("/authors"))["spans"])

    async def export(self) -> bytes:
        """The file, byte for byte."""
        return await self.get_bytes("/export")

    async def files(self) -> dict[str, str]:
        """The hash of each, by its path."""
        listing = await self.get("/attachments")
        return {file["path"]: file["sha256"] for file in listing["attachments"]}

    async def download(self, path: str) -> bytes:
        return await self.get_bytes(_FILE, path=path)

    async def put_file(self, path: str, data: bytes, by: str | None = None) -> None:
        await self.write("PUT", _FILE, data, path=path, by=by)
