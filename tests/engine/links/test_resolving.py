"""The editor's rule is held to the same cases."""

import json

import pytest

from coedit_engine.links.resolving import Paths
from tests.support.paths import ROOT

CASES = json.loads((ROOT / "tests/support/link_targets.json").read_text("utf-8"))
BOTH_ORDERS = [Paths(CASES["paths"]), Paths(reversed(CASES["paths"]))]


@pytest.mark.parametrize(("source", "address", "target"), CASES["addresses"])
def test_an_address_leads_from_its_documents_folder(source, address, target):
    assert {paths.at_address(source, address) for paths in BOTH_ORDERS} == {target}


@pytest.mark.parametrize(("source", "link", "target"), CASES["wiki"])
def test_a_wiki_link_leads_to_the_same_folder_and_then_to_the_shortest_path(source, link, target):
    assert {paths.named(source, link) for paths in BOTH_ORDERS} == {target}
