"""`AsyncClient`. docs/python.md describes it, and `blocking.py` makes `Client` of it."""

from collections.abc import AsyncGenerator, Iterable, Mapping
from copy import copy
from typing import Literal, Self, TypedDict, Unpack, cast

from coedit.client.connection import PATIENCE_SECONDS, Connection
from coedit.client.document import Document
from coedit.client.links import Link
from coedit.client.space import Space
from coedit.client.stream import AsyncStream
from coedit.errors import NotFound
from coedit.replies import Block, Entry, Event, Found, Mark, OpResult, State
from coedit.replies.common import Json

_PAGE = 500
_BLOCKS = 10_000


class Once(TypedDict, total=False):
    key: str | None  # a write that is sent again under its key lands once, even after a restart
    base: int | None  # the revision that was read


class Aim(Once, total=False):
    occurrence: int | Literal["first", "last"] | None  # which match of the quote, from 0
    ref: str | None  # the `stableRef` of the block that the quote is in


class AsyncClient:
    """A document or a space, as the holder of a link sees it.

    `token` stands in for the link's own. `name` is shown as the author, unless the link has one.
    A request is sent again for `patience` seconds while the server is away or busy.
    """

    def __init__(
        self,
        link: str,
        *,
        token: str | None = None,
        name: str | None = None,
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        named = Link.parse(link, token)
        connection = Connection(named.server, patience, advice="Check the link.")
        subject = (Space if named.is_space else Document)(connection, named.id, named.token)
        self._attach(subject, name if not name or ":" in name else f"ai:{name}", True)

    def _attach(self, subject: Document | Space, by: str | None, owns_connection: bool) -> None:
        self._subject, self._name, self._owns_connection = subject, by, owns_connection
        self._space = subject if isinstance(subject, Space) else None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Closes its connections. A client from `document()` uses those of its space."""
        if self._owns_connection:
            await self._subject.connection.close()

    # Reading

    async def read(self) -> State:
        """The text, the marks, the revision and the event cursor, all of one moment."""
        return cast(State, await self._document.get("/state"))

    async def blocks(self, section: str | None = None) -> list[Block]:
        """The top-level blocks, of the whole text or of one section."""
        blocks: list[Block] = []
        while True:
            page = await self._document.get(
                "/snapshot", section=section, offset=len(blocks), limit=_BLOCKS
            )
            if not blocks:
                revision = page["revision"]
            # Offsets count in one text, so a page of a later one starts the reading again.
            blocks = blocks + page["blocks"] if page["revision"] == revision else []
            if page["nextOffset"] is None and page["revision"] == revision:
                return blocks

    async def marks(self, *, settled: bool = False) -> list[Mark]:
        """The open comments and suggestions, or all those that are settled, last changed first."""
        pages = self._document.pages("/marks", status="settled" if settled else "open", limit=_PAGE)
        return [mark async for page in pages for mark in page["marks"].values()]

    # Writing

    async def comment(self, quote: str | None, text: str, **how: Unpack[Aim]) -> OpResult:
        """Starts a thread on the quote or, with `None`, on the whole document."""
        return await self._aimed({"type": "comment.add", "text": text}, quote, how)

    async def reply(self, mark_id: str, text: str, *, key: str | None = None) -> OpResult:
        """Replies to a comment, a suggestion or a tracked change."""
        op = {"type": "comment.reply", "markId": mark_id, "text": text}
        return (await self.apply(op, key=key))[0]

    async def resolve(self, mark_id: str, *, key: str | None = None) -> OpResult:
        """Resolves a comment."""
        return (await self.apply({"type": "comment.resolve", "markId": mark_id}, key=key))[0]

    async def suggest(
        self, quote: str, content: str, *, reason: str | None = None, **how: Unpack[Aim]
    ) -> OpResult:
        """Proposes `content` in place of the quote. With `""`, it proposes to delete it."""
        op = {"type": "suggestion.add", **_change(content), **_given(text=reason)}
        return await self._aimed(op, quote, how)

    async def edit(self, quote: str, content: str, **how: Unpack[Aim]) -> OpResult:
        """Puts `content` in place of the quote at once."""
        return await self._aimed({"type": "edit.apply", **_change(content)}, quote, how)

    async def apply(self, *ops: Mapping[str, object], **how: Unpack[Once]) -> list[OpResult]:
        """Any ops of the HTTP API, as one batch that lands whole or not at all."""
        _check_keywords(how, Once)
        if not ops:
            return []
        body = {"operations": [*map(dict, ops)]}
        body |= _given(by=self._name, baseRevision=how.get("base"))
        return list(
            (await self._document.write_as(how.get("key"), "POST", "/ops", body))["results"]
        )

    def stream(
        self,
        *,
        section: str | None = None,
        quote: str | None = None,
        ref: str | None = None,
        before: bool = False,
        suggest: bool = False,
    ) -> AsyncStream:
        """Use it in `async with`. With no place, it starts a block at the end of the document."""
        opening = {"type": "stream.open", "position": "before" if before else "after"}
        opening |= _given(section=section, quote=quote, ref=ref, suggest=suggest)
        return AsyncStream(self._document, opening, _given(by=self._name))

    async def _aimed(self, op: Json, quote: str | None, how: Aim) -> OpResult:
        _check_keywords(how, Aim)
        if (occurrence := how.get("occurrence")) is None:
            op |= _given(quote=quote)
        else:
            op["target"] = {"anchor": quote, "occurrence": occurrence}
        op |= _given(ref=how.get("ref"))
        return (await self.apply(op, key=how.get("key"), base=how.get("base")))[0]

    # Events

    async def wait(
        self, after: int | None = None, *, types: Iterable[str] = (), others: bool = False
    ) -> list[Event]:
        """Waits until there are events after a cursor or an event's id, or else after now."""
        kinds = types if isinstance(types, str) else ",".join(types)
        own = {"others": "true", "by": self._name} if others else {}
        return await self._subject.wait(after, kinds, **own)

    async def events(
        self, after: int | None = None, *, types: Iterable[str] = (), others: bool = False
    ) -> AsyncGenerator[Event, None]:
        """The same without end: each event once and in order, across restarts of the server."""
        types = types if isinstance(types, str) else tuple(types)
        while True:
            for event in await self.wait(after, types=types, others=others):
                after = event["id"]
                yield event

    # A space

    async def tree(self) -> list[Entry]:
        """The space's documents and files."""
        return (await self._in_space.tree())["entries"]

    async def search(self, words: str, *, limit: int = 20) -> list[Found]:
        """The space's documents that have all the words, best first."""
        return list((await self._in_space.get("/search", q=words, limit=limit))["results"])

    async def document(self, path: str) -> Self:
        """The document at a path of the space. It stays the same document if it is moved."""
        entries = (await self._in_space.get("/tree", path=path))["entries"] if path else []
        # A folder lists what is in it.
        if (
            not entries
            or entries[0]["path"].count("/") > path.count("/")
            or "slug" not in entries[0]
        ):
            error = f"This space has no document at `{path}`. `tree()` lists its paths."
            raise NotFound({"code": "NOT_FOUND", "error": error})
        client = copy(self)
        client._subject = self._in_space.document(entries[0]["slug"])
        client._owns_connection = False
        return client

    @property
    def _document(self) -> Document:
        if isinstance(self._subject, Document):
            return self._subject
        raise ValueError("This link is of a space. Choose a document with `document(path)`.")

    @property
    def _in_space(self) -> Space:
        if self._space is None:
            raise ValueError("This link is of one document. A space's looks like /s/ID?token=….")
        return self._space


def client_for(subject: Document | Space, by: str | None = None) -> AsyncClient:
    """For our commands, which have a connection already. `by` is sent as it is."""
    client = AsyncClient.__new__(AsyncClient)
    client._attach(subject, by, False)
    return client


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _change(content: str) -> Json:
    return {"kind": "delete"} if content == "" else {"kind": "replace", "content": content}


def _check_keywords(given: Mapping[str, object], known: type) -> None:
    """A misspelt `key` or `base` would quietly take its guard away."""
    if unknown := given.keys() - known.__annotations__.keys():
        raise TypeError(f"`{min(unknown)}` is not one of {', '.join(known.__annotations__)}.")
