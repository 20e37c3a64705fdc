"""A document as a test drives it over HTTP."""

from dataclasses import dataclass, replace


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status, code):
    body = response.json()
    assert (response.status_code, body.get("code")) == (status, code), response.text
    assert body["success"] is False
    return body


async def create_document(server, markdown, **fields):
    created = ok(await server.http.post("/documents", json={"markdown": markdown, **fields}))
    owner = created["ownerSecret"]
    return Doc(server, created["slug"], owner, owner)


class Holder:
    """What the holder of a token does alike with a document and with a space."""

    @property
    def owner(self):
        return self.with_token(self.owner_token)

    def with_token(self, token):
        return replace(self, token=token, link_id=None)

    def on(self, server):
        return replace(self, server=server)

    async def get(self, path, /, **params):
        return await self.request("GET", path, **params)

    async def post(self, path, body=None, headers=None):
        return await self.request("POST", path, body, headers)


@dataclass(frozen=True)
class Doc(Holder):
    """It acts with `token`, which is the owner's unless it came from `link`."""

    server: object
    slug: str
    token: str | None
    owner_token: str
    link_id: str | None = None

    @property
    def url(self):
        return f"{self.server.url}/d/{self.slug}?token={self.token}"

    async def request(self, method, path, /, body=None, headers=None, **params):
        auth = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/documents/{self.slug}/{path}".rstrip("/")
        return await self.server.http.request(
            method, url, json=body, params=params or None, headers=auth | (headers or {})
        )

    async def send(self, method, path, /, data, headers=None, **params):
        """With raw bytes as the body."""
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        url = f"/documents/{self.slug}/{path}"
        return await self.server.http.request(
            method, url, content=data, params=params, headers=headers
        )

    async def upload(self, name, data, headers=None):
        return await self.send("POST", "attachments", data, headers, name=name)

    async def op(self, type, headers=None, **fields):
        return await self.post("ops", {"type": type, **fields}, headers)

    async def link(self, role="editor", **fields):
        made = ok(await self.owner.post("access-links", {"role": role, **fields}))
        return replace(self, token=made["token"], link_id=made["tokenId"])

    async def session(self):
        return ok(await self.get("collab-session"))["session"]["token"]

    async def state(self):
        return ok(await self.get("state"))

    async def text(self):
        return (await self.state())["markdown"]

    async def reads(self, text):
        return await self.text() == text
