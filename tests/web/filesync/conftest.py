import os
import subprocess

import pytest

from tests.web.filesync.opening import OpenFile


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
async def open_file(tmp_path, folder):
    """Opens a file in `folder`, first writing it if given content. No server means its own."""
    opened = []

    async def open_file(content=None, server=None, name="notes.md", **settings):
        if content is not None:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        settings = {"data": tmp_path / "opened", **settings}
        opened.append(OpenFile(folder / name, server=server and server.url, **settings))
        return await opened[-1].start()

    yield open_file
    for each in reversed(opened):
        await each.stop()


@pytest.fixture
def git(folder):
    def git(*arguments):
        settings = ("-c", "user.name=Writer", "-c", "user.email=writer@example.org")
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.check_output(["git", *settings, *arguments], cwd=folder, env=env).decode()

    git("init", "-qb", "main")
    return git
