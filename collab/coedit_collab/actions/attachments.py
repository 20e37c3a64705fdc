"""A document's files. Their bytes are stored first, so the write that names them is small."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from coedit_collab.actions.sharing import check_blanket_rules, refuse_if_all_denied
from coedit_collab.auth.credentials import new_id
from coedit_collab.document.views import iso_time
from coedit_collab.records import Attachment, Json, now_ms
from coedit_collab.rooms.hub import Hub, Reading
from coedit_collab.rooms.mutation import Step, Turn, binding_rules
from coedit_collab.rooms.retention import attempt
from coedit_collab.store import contents
from coedit_collab.store.database import Busy, Reader
from coedit_collab.store.queries import find_attachment, read_attachments
from coedit_engine.errors import (
    NotFound,
    OutcomeUnknown,
    PathTaken,
    PolicyDenied,
    Refusal,
    StoreUnavailable,
    TooLarge,
)
from coedit_engine.limits import Limits
from coedit_engine.text.paths import media_type, mentioned, normal_path


class NoSuchAttachment(NotFound):
    def __init__(self) -> None:
        super().__init__("This document has no file at that path. `GET attachments` lists them.")


def attachment_view(file: Attachment) -> Json:
    return {
        "path": file.path,
        "size": file.size,
        "type": media_type(file.path),
        "sha256": file.sha256,
        "by": file.author,
        "createdAt": iso_time(file.at),
    }


async def read_attachment(reader: Reader, slug: str, path: str) -> bytes | None:
    """The whole file, or None if the document has none there. The caller checks access."""
    if (file := await find_attachment(reader, slug, normal_path(path))) is None:
        return None
    return b"".join([piece async for piece in contents.read_pieces(reader, file)])


def check_room(others: Mapping[str, Attachment], size: int, limits: Limits) -> None:
    if len(others) >= limits.max_attachments:
        raise TooLarge(
            "The number of this document's files", "max_attachments", limits.max_attachments
        )
    if size + sum(file.size for file in others.values()) > limits.max_attached_bytes:
        what = "The size of all this document's files"
        raise TooLarge(what, "max_attached_bytes", limits.max_attached_bytes)


class Upload:
    """Only one that `replaces` may change what a path holds."""

    def __init__(self, hub: Hub, slug: str, path: str, data: bytes, sha256: str, replaces: bool):
        self._hub, self._slug, self._data, self._replaces = hub, slug, data, replaces
        self._file = Attachment(path, sha256, len(data), "", now_ms())
        self._id = new_id()
        self._obstacle: Exception | None = None
        self._staged = self._named = self._displaced = False

    async def run(
        self, look: Callable[[], Awaitable[Reading]], write: Callable[[Step], Awaitable[Json]]
    ) -> Json:
        """What stops the bytes is told by the write: it is audited there, or a retry replayed."""
        try:
            await self._stage(await look())
        except OutcomeUnknown as error:  # no path names the bytes yet
            self._obstacle = StoreUnavailable(error.facts["fault"])
        except (Refusal, Busy) as error:
            self._obstacle = error
        stored = False
        try:
            result = await write(self._attach)
            stored = True
        finally:
            if self._displaced or (self._staged and not (stored and self._named)):
                await attempt(self._hub, "erase", self._clean_up(), self._slug)
        return result

    async def _stage(self, reading: Reading) -> None:
        hub = self._hub
        refuse_if_all_denied(binding_rules(reading.state, reading.link))
        self._check(await read_attachments(hub.database, self._slug))
        self._staged = True
        await contents.stage(
            hub.database, self._slug, self._id, self._file, self._data, hub.config.lease_seconds
        )

    def _check(self, files: dict[str, Attachment]) -> Attachment | None:
        """Returns what is at its path."""
        file = self._file
        there = files.pop(file.path, None)
        if there and there.sha256 == file.sha256:
            return there
        if there and not self._replaces:
            raise PathTaken(
                "Other content is at this file's path. Upload it under another name.",
                path=file.path,
            )
        check_room(files, file.size, self._hub.config.limits)
        return there

    async def _attach(self, turn: Turn) -> Json:
        batch, file = turn.batch, self._file._replace(author=turn.author.by, at=turn.batch.now)
        turn.targets.append(file.path)
        turn.state.require_sound()
        check_blanket_rules(turn)
        if self._obstacle:
            raise self._obstacle
        there = self._check(await turn.batch.attached())
        batch.commit.end_upload(self._id)
        self._named = True
        if there and there.sha256 == file.sha256:
            return attachment_view(there)
        self._displaced = there is not None
        batch.commit.put_attachment(file)
        batch.emit("attachment.added", {"path": file.path, "sha256": file.sha256}, file.author)
        return attachment_view(file)

    async def _clean_up(self) -> None:
        await contents.unstage(self._hub.database, self._slug, self._id)
        await contents.erase_unused(self._hub.database)


async def remove(turn: Turn, path: str) -> Json:
    """Its bytes go afterwards, in small steps, unless another path has them too."""
    turn.targets.append(path)
    check_blanket_rules(turn)
    if (file := (await turn.batch.attached()).get(path)) is None:
        raise NoSuchAttachment
    if turn.rules and path in await asyncio.to_thread(mentioned, [path], turn.state.text):
        raise PolicyDenied(
            f"The rule `{turn.rules[0].id}` binds this link, and the text still refers to the "
            "file. Take the reference out first, or ask a person.",
            rule=turn.rules[0].id,
        )
    _drop(turn, file)
    return {"path": path}


async def drop_unmentioned(turn: Turn, text: str) -> None:
    files = await turn.batch.attached()
    if files:
        for path in files.keys() - await asyncio.to_thread(mentioned, files, text):
            _drop(turn, files[path])


def _drop(turn: Turn, file: Attachment) -> None:
    turn.batch.commit.drop_attachment(file.path)
    turn.batch.emit(
        "attachment.removed", {"path": file.path, "sha256": file.sha256}, turn.author.by
    )
