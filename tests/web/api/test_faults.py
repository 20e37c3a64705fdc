"""A fault of the server's own, after a write has landed, does not deny that write."""

import pytest

from coedit.http import endpoint
from coedit_collab.spaces import writing
from tests.support.documents import refused
from tests.support.spaces import create_space


@pytest.mark.parametrize(("module", "name"), [(writing, "publish"), (endpoint, "json_reply")])
async def test_it_says_that_the_write_may_have_landed(start_server, monkeypatch, module, name):
    space = await create_space(await start_server(), {"a.md": "One"})
    with monkeypatch.context() as patch:
        patch.setattr(module, name, None)
        reply = await space.post("documents", {"path": "b.md", "markdown": "Two"})
    assert "may have landed" in refused(reply, 500, "INTERNAL")["error"]
    assert list(await space.tree()) == ["a.md", "b.md"]
