"""The calls that `coedit open` makes to a server, with refusals as the errors that it acts on."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from websockets import ClientConnection, WebSocketException, connect

from coedit.client import Connection, Document
from coedit.client.connection import Request, is_direct
from coedit.errors import Forbidden, NoAnswer, NotFound, Refused, Unauthorized
from coedit.filesync.errors import (
    Disconnected,
    DocumentGone,
    FatalError,
    FileRefused,
    LinkRevoked,
    Unreachable,
)
from coedit_collab.records import Json

_LATEST = 500  # settled changes
_SILENCE_SECONDS = 4
_PROBE_SECONDS = 0.5


async def fallen_silent(address: Callable[[], str | None]) -> str:
    """Returns the address once nothing has answered there for a few seconds."""
    heard = time.monotonic()
    while True:
        await asyncio.sleep(_PROBE_SECONDS)
        if (url := address()) is None or await _answers(url):
            heard = time.monotonic()
        elif time.monotonic() - heard > _SILENCE_SECONDS:
            return url


async def _answers(url: str) -> bool:
    try:
        async with Connection(url, patience=0) as connection, asyncio.timeout(_SILENCE_SECONDS):
            await connection.send(Request("GET", "/health"))
    except TimeoutError:
        return False
    except Refused as refused:
        return not (isinstance(refused, NoAnswer) and refused.status is None)
    return True


class Remote:
    """It tries each call once, as its callers go on for as long as they run."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.connection = Connection(url, patience=0)

    async def close(self) -> None:
        await self.connection.close()

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Any refusal within is `Disconnected`, or `Unreachable` if no coedit gave it."""
        try:
            yield
        except NoAnswer as refused:
            if refused.status is None:
                raise Unreachable(f"no answer from {self.url}") from None
            raise Unreachable(f"{self.url} answers {refused.status}, and not as coedit") from None
        except Refused as refused:
            raise Disconnected(refused.message.removesuffix(".")) from None

    @contextmanager
    def creating(self) -> Iterator[None]:
        with self.calling():
            try:
                yield
            except Unauthorized:
                raise FatalError(
                    f"The server at {self.url} needs its key. Set COEDIT_API_KEY."
                ) from None

    @contextmanager
    def document(self, slug: str, token: str) -> Iterator[Document]:
        with self.calling():
            try:
                yield Document(self.connection, slug, token)
            except (Unauthorized, Forbidden) as refused:
                if isinstance(refused, Forbidden) and not refused.body.get("revoked"):
                    raise
                raise LinkRevoked(
                    "The file's link was revoked. Open the file again to get a new one."
                ) from None
            except NotFound:
                raise DocumentGone("The document was deleted. The file is left as it is.") from None

    @contextmanager
    def transferring(self) -> Iterator[None]:
        """A failure may be of one file alone, so the others must get their turn."""
        try:
            yield
        except NoAnswer as refused:
            if refused.status is not None:
                raise FileRefused(f"{self.url} answers {refused.status}") from None
            if refused.sent:
                raise FileRefused("the transfer broke off") from None
            raise Unreachable(f"no answer from {self.url}") from None
        except Refused as refused:
            raise FileRefused(refused.message.removesuffix(".")) from None

    async def create(self, data: bytes, name: str, api_key: str | None) -> Document:
        with self.creating():
            return await Document.create(self.connection, data, name, name, api_key)

    async def add_link(self, slug: str, token: str, name: str) -> str:
        with self.document(slug, token) as document:
            return await document.add_link("editor", name)

    async def session(self, slug: str, token: str, name: str | None = None) -> Json:
        with self.document(slug, token) as document:
            return await document.session(name)

    async def keep_version(self, slug: str, token: str) -> None:
        with self.document(slug, token) as document:
            await document.keep_version()

    async def set_format(self, slug: str, token: str, form: Json) -> None:
        with self.document(slug, token) as document:
            await document.set_format(form)

    async def start_tracking(self, slug: str, token: str) -> None:
        with self.document(slug, token) as document:
            await document.track()

    async def reverts(self, slug: str, token: str) -> list[tuple[str, str]]:
        """What each of the latest took out, and brought back."""
        with self.document(slug, token) as document:
            page = await document.get("/changes", status="settled", limit=_LATEST)
        reverted = (each for each in page["changes"] if each["status"] == "reverted")
        return [(each["after"], each["before"]) for each in reverted]

    async def authors(self, slug: str, token: str) -> list[Json]:
        with self.document(slug, token) as document:
            return await document.authors()

    async def files(self, slug: str, token: str) -> dict[str, str]:
        """The hash of each, by its path."""
        with self.document(slug, token) as document:
            return await document.files()

    async def await_files(self, slug: str, token: str, cursor: int | None) -> int:
        """Returns the next cursor once they may have changed. With none, it returns at once."""
        with self.document(slug, token) as document:
            return (await document.poll(cursor, "attachment"))["cursor"]

    async def download(self, slug: str, token: str, path: str) -> bytes:
        with self.transferring():
            return await Document(self.connection, slug, token).download(path)

    async def put_file(self, slug: str, token: str, path: str, data: bytes, by: str) -> None:
        with self.transferring():
            await Document(self.connection, slug, token).put_file(path, data, by)

    @asynccontextmanager
    async def socket(self, slug: str, token: str) -> AsyncIterator[ClientConnection]:
        try:
            socket = await connect(
                f"ws{self.url.removeprefix('http')}/sync/{slug}",
                additional_headers={"Authorization": f"Bearer {token}"},
                proxy=None if is_direct(self.url) else True,
                max_size=None,
                max_queue=None,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            raise Unreachable(f"no socket to {self.url}: {error}") from None
        async with socket:
            yield socket
