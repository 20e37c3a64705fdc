import asyncio
import signal
import socket
from contextlib import AsyncExitStack

import pytest
from click.testing import CliRunner

from coedit.cli import main
from coedit.filesync.errors import FatalError
from tests.support.documents import ok
from tests.support.link import Link
from tests.support.server import PATIENCE, until
from tests.web.filesync.opening import OpenProcess


async def test_a_second_file_shares_the_server_and_takes_it_over(open_file):
    first = await open_file("One.\n", name="one.md")
    second = await open_file("Two.\n", name="two.md")
    assert second.doc.server.url == first.doc.server.url

    await first.stop()
    second.path.write_text("Two more.\n")
    await second.says("Connected again")

    await second.reads("Two more.\n")
    assert len(second.links) == 1
    assert await first.doc.text() == "One.\n"


async def test_the_same_file_opened_twice_is_synced_once(open_file):
    first = await open_file("One.\n")
    second = await open_file()
    assert second.links == first.links
    await second.says("already open")
    first.path.write_text("One. Two.\n")
    await first.reads("One. Two.\n")

    await first.stop()
    second.path.write_text("One. Two. Three.\n")

    async def taken_over():
        return second._session.host._own and await second.doc.reads("One. Two. Three.\n")

    await until(taken_over)


async def test_it_uses_the_server_that_holds_its_data_folder(server, open_file):
    opened = await open_file("One.\n", data=server.data)
    assert opened.doc.server.url == server.url


async def test_it_sends_nothing_to_whatever_else_has_its_port(open_file, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = stranger.getsockname()[1]
        (tmp_path / "opened").mkdir()
        (tmp_path / "opened/address").write_text(f"http://127.0.0.1:{port}")

        opened = await open_file("One.\n", port=port)

        assert await opened.doc.text() == "One.\n"
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()


@pytest.mark.parametrize("is_taken", [True, False])
async def test_it_says_when_open_tabs_are_left_at_another_port(open_file, is_taken):
    first = await open_file("One.\n")
    was = first.doc.server.url
    port = int(was.rpartition(":")[2])
    await first.stop()

    with socket.create_server(("127.0.0.1", port if is_taken else 0)):
        again = await open_file(port=port)

    assert (again.doc.server.url != was) == is_taken
    assert (f"Tabs at {was} cannot save" in again.said()) == is_taken
    assert (f"--port {port}" in again.said()) == is_taken


async def test_it_comes_back_to_its_tabs_while_the_preferred_port_stays_taken(open_file):
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = stranger.getsockname()[1]
        first = await open_file("One.\n", port=port)
        was = first.doc.server.url
        await first.stop()

        again = await open_file(port=port)

    assert again.doc.server.url == was
    assert "cannot save" not in again.said()


async def test_a_server_that_needs_a_key_or_is_away_says_so(start_server, open_file):
    server = await start_server(api_key="sesame")
    with pytest.raises(FatalError, match="COEDIT_API_KEY"):
        await open_file("One.\n", server)
    opened = await open_file("One.\n", server, api_key="sesame")
    assert await opened.doc.text() == "One.\n"
    await opened.stop()
    await server.stop()
    with pytest.raises(FatalError, match="no answer from"):
        await opened.start()


async def test_the_terminal_tells_of_a_pause_in_its_own_words(folder, tmp_path):
    (path := folder / "notes.md").write_text("One.\n")
    options = ("--no-browser", "--data", tmp_path / "data", "--port", 0)
    async with OpenProcess(path, tmp_path / "log", *options) as opened:
        await opened.says("Keeping notes.md in step.")
        ok(await opened.doc.post("pause"))
        await opened.says("This document is paused")
        await opened.stop()
        assert "session refused" not in opened.said()

        await opened.start()
        await opened.says("Waiting to keep notes.md in step.")
        assert opened.said().count("Keeping") == 1


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"ok\ncaf\xe9", [], "line 2 has the byte 0xE9. Save it as UTF-8.\n"),
        (b"\x89PNG\r\n\x1a\n\0\0", [], "binary"),
        ("Notes".encode("utf-16-le"), [], "UTF-16 without a byte order mark"),
        (None, [], "does not exist"),
        (b"ok", ["--server", "docs"], "must look like"),
    ],
)
def test_what_cannot_be_opened_gets_a_message_that_names_the_cause(
    folder, tmp_path, monkeypatch, data, options, cause
):
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    if data is not None:
        (folder / "notes.md").write_bytes(data)

    result = CliRunner().invoke(
        main, ["open", str(folder / "notes.md"), "--data", str(tmp_path / "data"), *options]
    )

    assert result.exit_code != 0
    assert cause in result.stderr
    assert not (tmp_path / "data").exists()


async def test_ctrl_c_ends_a_command_whose_server_is_frozen(server, folder, tmp_path):
    async def stop(opened):
        opened.process.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(opened.process.wait(), PATIENCE) == -signal.SIGINT
        assert f"Stopped with no answer from {link.url}." in opened.said()

    async with Link(server.url) as link, AsyncExitStack() as exits:
        commands = []
        for name in ("open", "review"):
            (path := folder / f"{name}.md").write_text("One.\n")
            options = ("--no-browser", "--data", tmp_path / name, "--server", link.url)
            commands.append(OpenProcess(path, tmp_path / f"{name}.log", *options, command=name))
            await commands[-1].launch()
            exits.push_async_callback(commands[-1].kill)
        await commands[0].says("Keeping")
        await commands[1].says("Waiting for a person")
        link.go_silent(new_too=True)

        await asyncio.gather(*map(stop, commands))
