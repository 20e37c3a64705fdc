"""A dropped file is read, or refused with its true cause."""

import zipfile

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import path_of
from tests.editor.paste.clipboard import drop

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
    await drop(tab, tab.content, files / "a.md", files / "report.docx", files / "folder")
    await expect(tab.banners).to_contain_text(
        "folder could not be added, so none was. It is a folder."
    )
    await tab.banners.get_by_role("button").click()  # it lies over the top of the text
    await expect(tab.banners).to_be_empty()
    await drop(tab, tab.content, files / "a.md", files / "b.md")
    await tab.shows("# A\n\nBé")
    await tab.saved()
    assert await doc.text() == "# A\n\nBé"


async def test_a_dropped_file_that_cannot_go_in_as_text_is_attached(server, visit, tmp_path):
    tab = await visit(await server.create(""))
    files = {"old.csv": "Bé".encode("cp1252"), "long.log": b"A line\n" * 1_500_000}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    await drop(tab, tab.content, *(tmp_path / name for name in files))
    await tab.shows("\n\n".join(f"[{name}]({path_of(name, files[name])})" for name in files))
    await tab.saved()
