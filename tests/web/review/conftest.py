import pytest

from tests.web.filesync.conftest import folder, git, open_file
from tests.web.review.terminal import Terminal

__all__ = ["folder", "git", "open_file"]


@pytest.fixture
async def terminal(tmp_path, folder, monkeypatch):
    """It is in `folder`, and has the data folder that `open_file` has."""
    monkeypatch.chdir(folder)
    terminal = Terminal(tmp_path / "opened")
    yield terminal
    await terminal.close()
