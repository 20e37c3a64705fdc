import pytest

from tests.web.filesync.folder.opening import OpenFolder, write


@pytest.fixture(autouse=True)
def own_git_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))


@pytest.fixture
async def open_folder(tmp_path, folder, server, monkeypatch):
    """Opens `folder`, or a path in it, on the test's server. It first writes the files given."""
    monkeypatch.setattr("coedit.filesync.folder.survey._VANISHED_SECONDS", 0.2)
    monkeypatch.setattr("coedit.filesync.folder.survey._NEW_SECONDS", 0.05)
    monkeypatch.setattr("coedit.filesync.folder.waking.LINGER_SECONDS", 0)
    monkeypatch.setattr("coedit.filesync.folder.waking._COMPANY_SECONDS", 0)
    monkeypatch.setattr("coedit.filesync.disk.displaced._WATCH_SECONDS", 0)
    opened = []

    async def open_folder(files=None, path="", server=server):
        write(folder, files or {})
        opened.append(OpenFolder(folder / path, tmp_path / "opened", server and server.url))
        return await opened[-1].start()

    yield open_folder
    for each in reversed(opened):
        if not each.task.done():
            await each.stop()
