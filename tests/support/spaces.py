"""A space as a test drives it over HTTP."""

from dataclasses import dataclass, replace

from tests.support.documents import Doc, Holder, ok


async def create_space(server, documents=None, name="Notes"):
    """`documents` has markdown by path."""
    created = ok(await server.http.post("/spaces", json={"name": name}))
    space = Space(server, created["spaceId"], created["ownerSecret"], created["ownerSecret"])
    for path, markdown in (documents or {}).items():
        await space.add(path, markdown)
    return space


@dataclass(frozen=True)
class Space(Holder):
    """It acts with `token`, which is the owner's unless it came from `link`."""

    server: object
    id: str
    token: str | None
    owner_token: str
    link_id: str | None = None

    @property
    def url(self):
        return f"{self.server.url}/s/{self.id}?token={self.token}"

    async def request(self, method, path, /, body=None, headers=None, data=None, **params):
        """`data` is raw bytes, in place of a JSON `body`."""
        auth = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return await self.server.http.request(
            method,
            f"/spaces/{self.id}/{path}".rstrip("/"),
            json=body,
            content=data,
            params=params or None,
            headers=auth | (headers or {}),
        )

    async def link(self, role="editor", **fields):
        """It is made by the owner."""
        made = ok(await self.owner.post("access-links", {"role": role, **fields}))
        return replace(self, token=made["token"], link_id=made["tokenId"])

    def doc(self, slug):
        """That document, with this token."""
        return Doc(self.server, slug, self.token, self.owner_token, self.link_id)

    async def add(self, path, markdown=""):
        made = ok(await self.post("documents", {"path": path, "markdown": markdown}))
        return self.doc(made["slug"])

    async def put(self, path, data):
        return await self.request("PUT", f"files/{path}", data=data)

    async def move(self, start, to, **fields):
        return await self.post("move", {"from": start, "to": to, **fields})

    async def tree(self):
        """By path."""
        return {entry["path"]: entry for entry in ok(await self.get("tree"))["entries"]}

    async def at(self, path):
        return self.doc((await self.tree())[path]["slug"])

    async def events(self, after=0, **params):
        return ok(await self.get("events/pending", after=after, **params))["events"]
