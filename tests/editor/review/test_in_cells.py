"""A suggestion in a table is drawn in the cells that it changes."""

import pytest
from playwright.async_api import expect

from tests.support.documents import ok

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = """| Item | Note | Cost |
|---|---|---|
| Pen | blue | 2 |
| Ink | red | 3 |
| Pad | white | 4 |
| Clip | grey | 5 |

End
"""

ROWS = """() => [...document.querySelectorAll(".md-table [role=row]")].map((row) =>
    [...row.querySelectorAll(".md-cell")].map((cell) => {
        const copy = cell.cloneNode(true);
        for (const each of copy.querySelectorAll("del")) each.replaceWith(`[-${each.textContent}]`);
        for (const each of copy.querySelectorAll("ins")) each.replaceWith(`[+${each.textContent}]`);
        return copy.textContent.trim();
    }),
)"""


async def test_suggested_cells_and_rows_show_no_pipes(server, visit):
    doc = await server.create(TEXT)
    for kind, quote, content in [
        ("replace", "| Pen | blue | 2 |", "| Cap | tan | 1 |\n| Pencil | blue | 7 |"),
        ("replace", "red | 3", "dark red | 8"),
        ("replace", "| Pad | white | 4 |\n", ""),
    ]:
        ok(await doc.op("suggestion.add", kind=kind, quote=quote, content=content))
    tab = await visit(await doc.link("commenter"))
    await expect(tab.cards).to_have_count(3)
    await tab.select("5", "end")
    await tab.press("Tab", "T", "Tab", "u", "Tab", "9")
    await tab.select("End")
    rows = [
        ["Item", "Note", "Cost"],
        ["[+Cap]", "[+tan]", "[+1]"],
        ["[-Pen][+Pencil]", "blue", "[-2][+7]"],
        ["Ink", "[+dark ]red", "[-3][+8]"],
        ["[-Pad]", "[-white]", "[-4]"],
        ["Clip", "grey", "5"],
        ["[+T]", "[+u]", "[+9]"],
    ]
    await expect(tab.content.locator("ins").first).to_have_text("Cap")
    assert await tab.page.evaluate(ROWS) == rows

    # The author's own row is text to them, and is drawn as others see it in any other mode.
    await tab.content.locator("ins").get_by_text("u", exact=True).click()
    await tab.press("End", "p")
    await tab.saved()
    rows[-1][1] = "[+up]"
    editor = await visit(doc)
    await expect(editor.content.locator("ins").last).to_have_text("9")
    assert await editor.page.evaluate(ROWS) == rows
