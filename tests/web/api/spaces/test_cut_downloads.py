"""A zip whose reader hangs up is no fault of the server's."""

import threading
import zipfile

import pytest
from starlette.responses import StreamingResponse

from tests.support.documents import ok
from tests.support.server import PATIENCE, until
from tests.support.spaces import create_space


@pytest.mark.parametrize("of", ["space", "document"])
async def test_a_zip_that_is_cut_in_mid_write_is_no_internal_error(server, monkeypatch, of):
    space = await create_space(server, {"a.md": "Text."})
    path = f"/spaces/{space.id}" if of == "space" else f"/documents/{(await space.at('a.md')).slug}"
    writing, may_go_on, hung_up, ended = (threading.Event() for _ in range(4))
    write, send, listen = (
        zipfile._ZipWriteFile.write,
        StreamingResponse.__call__,
        StreamingResponse.listen_for_disconnect,
    )

    def slow_write(self, data):
        writing.set()
        may_go_on.wait(PATIENCE)
        return write(self, data)

    async def listening(self, receive):
        await listen(self, receive)
        hung_up.set()

    async def sending(self, *arguments):
        try:
            await send(self, *arguments)
        finally:
            ended.set()

    monkeypatch.setattr(zipfile._ZipWriteFile, "write", slow_write)
    monkeypatch.setattr(StreamingResponse, "listen_for_disconnect", listening)
    monkeypatch.setattr(StreamingResponse, "__call__", sending)
    query = {"format": "zip"} if of == "document" else {}
    headers = {"Authorization": f"Bearer {space.token}"}
    async with server.http.stream("GET", f"{path}/export", params=query, headers=headers) as reply:
        assert reply.status_code == 200
        await until(writing.is_set)
    await until(hung_up.is_set)
    ok(await space.get("tree"))  # by its answer, the server has acted on the hang-up
    may_go_on.set()
    await until(ended.is_set)
    ok(await space.get("tree"))
    assert server.logs("internal error") == []
