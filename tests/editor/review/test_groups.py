"""A suggestion of several parts, or a move, is one card."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

PETS, FARM = "## Pets\n\nA cat is here.\n\nThat cat sleeps.", "## Farm\n\nA goat eats."


async def test_a_group_and_a_move_are_each_counted_shown_and_settled_as_one(server, visit):
    doc = await server.create(f"{PETS}\n\n{FARM}\n")
    rename = {"type": "suggestion.add", "kind": "replace", "group": "fox", "text": "Renamed."}
    operations = [
        rename | {"quote": "A cat", "content": "A fox"},
        rename | {"quote": "That cat", "content": "That fox"},
        {
            "type": "suggestion.move",
            "section": "Farm",
            "to": {"section": "Pets"},
            "position": "before",
        },
        {"type": "suggestion.add", "kind": "replace", "quote": "eats", "content": "climbs"},
        {"type": "comment.add", "quote": "goat", "text": "Whose?"},
    ]
    ok(await doc.post("ops", {"operations": operations}))
    tab = await visit(doc)
    await expect(tab.page.locator(".tally").first).to_have_text("3 suggestions, 1 comment")
    await expect(tab.cards).to_have_count(4)
    await tab.select("That cat", "end")
    await expect(tab.card("Renamed.")).to_contain_text("2 edits")
    await tab.button("Accept", tab.card("Renamed.")).click()
    pets = PETS.replace("cat", "fox")
    await tab.shows(f"{pets}\n\n{FARM}\n")
    await tab.type(" old", after="A goat")
    await expect(tab.page.locator("ins.inserted").first).to_contain_text("A goat old eats.")
    await tab.choose("Review", "Accept all (2)")
    await tab.button("Accept", tab.dialog).click()
    await tab.shows(f"## Farm\n\nA goat old climbs.\n\n{pets}\n")
    await expect(tab.page.locator("mark.commented")).to_have_text("goat")
    await expect(tab.cards).to_have_count(1)
