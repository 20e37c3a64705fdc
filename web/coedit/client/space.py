"""One space, as the holder of a token sees it."""

from typing import Self, cast
from urllib.parse import quote

from coedit.client.connection import Connection
from coedit.client.document import Document
from coedit.client.resource import Resource
from coedit.replies.common import Json
from coedit.replies.spaces import Trashed, Tree


class Space(Resource):
    token: str

    def __init__(self, connection: Connection, space_id: str, token: str) -> None:
        super().__init__(connection, f"/spaces/{space_id}", token)
        self.id = space_id

    @classmethod
    async def create(cls, connection: Connection, name: str, api_key: str | None = None) -> Self:
        """The result has the owner's token."""
        made = await Resource(connection, "", api_key).write("POST", "/spaces", {"name": name})
        return cls(connection, made["spaceId"], made["ownerSecret"])

    def document(self, slug: str) -> Document:
        return Document(self.connection, slug, self.token)

    async def info(self) -> Json:
        return await self.get("")

    async def tree(self) -> Tree:
        return cast(Tree, await self.get("/tree"))

    async def awaiting_review(self) -> list[Json]:
        return list((await self.get("/review"))["documents"])

    async def add_trashed(self, path: str, file: bytes, by: str | None = None) -> str:
        """Makes a document in the trash, and gives its slug."""
        made = await self.write("POST", "/documents", file, path=path, by=by, trashed="true")
        return str(made["slug"])

    async def put_trashed(self, path: str, data: bytes, by: str | None = None) -> None:
        """Makes a file that is no document in the trash."""
        await self.write("PUT", f"/files/{quote(path)}", data, by=by, trashed="true")

    async def add_tracked(self, path: str, file: bytes, by: str) -> Json:
        """Makes a document with tracking on. It has no key, so a repeat is refused."""
        query = {"path": path, "by": by, "tracking": "true"}
        headers = {"content-type": "application/octet-stream"}
        return await self._send("POST", "/documents", {**query}, file, headers)

    async def adopt(self, path: str, slug: str, owner_token: str) -> None:
        await self.write("POST", "/adopt", {"path": path, "slug": slug, "token": owner_token})

    async def move(
        self, source: str, target: str, mend_links: bool = False, slug: str | None = None
    ) -> Json:
        """With a `slug`, it is refused unless that document is at `source`."""
        body: Json = {"from": source, "to": target}
        body |= {"mendLinks": mend_links, "checkLinks": mend_links}
        return await self.write("POST", "/move", body | ({"slug": slug} if slug else {}))

    async def delete(self, path: str, slug: str | None = None) -> Json:
        """To the trash. With a `slug`, it is refused unless that document is at the path."""
        return await self.write(
            "POST", "/delete", {"path": path} | ({"slug": slug} if slug else {})
        )

    async def trash(self, contents: bool = False) -> list[Trashed]:
        return list((await self.get("/trash", contents="true" if contents else None))["entries"])

    async def restore(
        self,
        trash_id: str,
        path: str | None = None,
        slug: str | None = None,
        with_files: bool = True,
    ) -> Json:
        """With a `slug`, only that document of a folder. Deleted files that it refers to follow."""
        given = {name: value for name, value in {"path": path, "slug": slug}.items() if value}
        return await self.write(
            "POST", "/restore", {"id": trash_id, "withFiles": with_files} | given
        )

    async def download(self, path: str) -> bytes:
        return await self.get_bytes(f"/files/{quote(path)}")

    async def put_file(self, path: str, data: bytes, by: str | None = None) -> Json:
        return await self.write("PUT", f"/files/{quote(path)}", data, by=by)
