"""A small space to browse, and the parts of its panel."""

from tests.editor.attachments.pictures import png
from tests.support.documents import ok
from tests.support.spaces import create_space

HOME = """# Handbook

Start with [the setup](guides/setup.md#tools), read [[Plan]] or [the rules](rules.md).

![A chart](/assets/chart.png) ![[chart.png#icon|20]]

| Also ![[Plan]] | [[Nothing\\|gone]] |
|---|---|

The end.
"""
SETUP = "# Setting up\n\n" + "Filler.\n\n" * 80 + "## Tools\n\nBring a café lantern.\n\n[Home](/)\n"
PLAN = "# The plan\n\nShip in May. See [setup](../guides/setup.md).\n"


async def wiki(server):
    """The space, and its documents by path."""
    space = await create_space(server, name="Handbook")
    texts = {"README.md": HOME, "guides/setup.md": SETUP, "notes/Plan.md": PLAN}
    docs = {path: await space.add(path, text) for path, text in texts.items()}
    ok(await space.put("assets/chart.png", png(40)))
    return space, docs


def row(tab, name):
    return tab.page.locator(f'[role="treeitem"][data-path="{name}"]')


def view(tab, name):
    return tab.page.get_by_role("tab", name=name)


async def arrives(tab, doc):
    """Waits until the tab shows that document, with its space."""
    await tab.page.wait_for_url(f"**/d/{doc.slug}?*")
    await tab.saved()
    await tab.button("Space").wait_for()
