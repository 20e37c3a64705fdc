"""The cases are those that the editor is held to."""

import json

import pytest

from coedit_engine.text.paths import is_upload, referenced_path, upload_path
from tests.support.paths import ROOT

CASES = json.loads((ROOT / "tests/support/file_paths.json").read_text("utf-8"))
HASH = CASES["sha256"]


@pytest.mark.parametrize(("name", "path"), CASES["uploads"])
def test_an_upload_has_a_path_that_needs_no_escape(name, path):
    assert upload_path(name, HASH) == referenced_path(path) == path
    assert is_upload(path, HASH)
    assert not is_upload(path, "f" * 64)


@pytest.mark.parametrize("path", ["a-@.png", "attachments/../a-@.png", "attachments/.a-@", "../@"])
def test_no_other_path_passes_for_an_upload(path):
    assert not is_upload(path.replace("@", HASH[:12]), HASH)


@pytest.mark.parametrize(("address", "path"), CASES["references"])
def test_an_address_names_one_path(address, path):
    assert referenced_path(address) == path
