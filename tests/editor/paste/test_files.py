"""A dropped file is read, or refused with its true cause."""

import zipfile

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

REFUSED = {
    "folder": "It is a folder.",
    "report.docx": "It is a Word document, not markdown.",
    "archive.bin": "It is not a text file.",
}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "folder").mkdir()
    for name in "report.docx", "archive.bin":
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("word/document.xml", "<w:document/>")
    (tmp_path / "a.md").write_bytes(b"# A\r\n")
    (tmp_path / "b.md").write_bytes("Bé".encode("utf-16"))
    return tmp_path


async def drop(tab, target, *paths):
    """As the system does, so that a folder is a real one."""
    box = await target.bounding_box()
    session = await tab.page.context.new_cdp_session(tab.page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 10, "data": data}
    for step in "dragEnter", "dragOver", "drop":
        await session.send("Input.dispatchDragEvent", {"type": step, **place})


async def test_the_home_page_opens_one_text_file_and_says_why_not_the_rest(server, visit, files):
    tab = await visit(server.url)
    zone = tab.page.locator(".drop-zone")
    for name, reason in REFUSED.items():
        await drop(tab, zone, files / name)
        await expect(tab.banners).to_contain_text(f"{name} could not be added. {reason}")
    await drop(tab, zone, files / "a.md", files / "b.md")
    await expect(tab.banners).to_have_text("Drop one file at a time. None of these 2 was added.")
    await drop(tab, zone, files / "b.md")
    await tab.saved()
    await tab.shows("Bé")


async def test_files_dropped_in_the_text_all_go_in_or_none(server, visit, files):
    doc = await server.create("")
    tab = await visit(doc)
    for name, reason in REFUSED.items():
        await drop(tab, tab.content, files / "a.md", files / name)
        await expect(tab.banners).to_contain_text(
            f"{name} could not be added, so none was. {reason}"
        )
    await drop(tab, tab.content, files / "a.md", files / "b.md")
    await tab.shows("# A\n\nBé")
    await tab.saved()
    assert await doc.text() == "# A\n\nBé"
