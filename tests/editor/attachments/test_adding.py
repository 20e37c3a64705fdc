"""Images and files are pasted, dropped or picked, and reach the server whatever happens."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.async_api import expect

from tests.editor.attachments.pictures import encoded, paste_files, path_of, png, shows_picture
from tests.editor.gate import Gate
from tests.editor.paste.clipboard import START, drop, rich, said
from tests.support.browser import VIEW
from tests.support.documents import ok
from tests.support.link import Link
from tests.support.server import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHOT, OTHER, PDF = png(40), png(50), b"%PDF-1.4\0"
IMAGE = f"![shot]({path_of('shot.png', SHOT)})"

HOLD_READING = """() => {
    const read = Blob.prototype.arrayBuffer, held = Promise.withResolvers();
    Blob.prototype.arrayBuffer = function () { return held.promise.then(() => read.call(this)); };
    window.readOn = () => { Blob.prototype.arrayBuffer = read; held.resolve(); };
}"""

COPY_PICTURE = """([bytes, text]) => navigator.clipboard.write([new ClipboardItem({
    "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }),
    ...(text && { "text/plain": text }),
})])"""


async def stored(doc):
    paths = [file["path"] for file in ok(await doc.get("attachments"))["attachments"]]
    return {path: (await doc.get(f"attachments/{path}")).content for path in paths}


async def test_files_are_pasted_dropped_and_picked(server, visit, tmp_path):
    doc = await server.create("One\n\nTwo\n\nThree")
    tab, reader = await visit(doc), await visit(await doc.link("viewer"))
    await tab.select("One", "end")
    await paste_files(tab, {"shot.png": SHOT})
    await shows_picture(reader, "shot", 40)
    await tab.press("Control+z")
    await tab.shows("One\n\nTwo\n\nThree")
    await tab.press("Control+y")

    files = {"other.png": OTHER, "plan.pdf": PDF, "notes.txt": b"Notes"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    other, plan, notes = (path_of(*file) for file in files.items())
    line = tab.page.locator(".cm-line", has_text="Two")
    await drop(tab, line, tmp_path / "other.png", tmp_path / "plan.pdf")
    await shows_picture(tab, "other", 50)
    await tab.select("Three", "end")
    async with tab.page.expect_file_chooser() as chooser:
        await tab.button("Image or file").press("Enter")
    await (await chooser.value).set_files(tmp_path / "notes.txt")
    text = f"One {IMAGE}\n\nTwo ![other]({other}) [plan.pdf]({plan})\n\nThree [notes.txt]({notes})"
    await reader.shows(text)
    await tab.saved()
    assert await stored(doc) == {
        path_of(*file): file[1] for file in (files | {"shot.png": SHOT}).items()
    }
    assert await reader.download(reader.content.get_by_text("plan.pdf").click()) == PDF
    archive = await tab.download(
        tab.choose("Document menu", "Download markdown with its files (zip)")
    )
    assert ZipFile(BytesIO(archive)).read(plan) == PDF

    await drop(reader, reader.content, tmp_path / "other.png")
    await expect(reader.banners).to_contain_text("this one can only read")


async def test_a_file_lands_where_it_was_put_whatever_happens_meanwhile(server, visit):
    doc = await server.create("One two")
    tab = await visit(doc)
    await tab.select("One ", "end")
    await tab.page.evaluate(HOLD_READING)
    await paste_files(tab, {"shot.png": SHOT})
    await paste_files(tab, {"other.png": OTHER})
    await expect(tab.status).to_have_text("Saving")
    await tab.type("and ")
    ok(await doc.op("text.insert", quote="One", position="before", content="Zero. "))
    await tab.shows("Zero. One and two")
    await tab.page.evaluate("readOn()")
    await shows_picture(tab, "other", 50)
    await tab.type("then ")
    await tab.shows(f"Zero. One {IMAGE} ![other]({path_of('other.png', OTHER)}) and then two")
    await tab.saved()

    await tab.page.evaluate(HOLD_READING)
    await paste_files(tab, {"plan.pdf": PDF})
    ok(await doc.post("replace", {"markdown": "New"}))
    await tab.shows("New")
    await tab.page.evaluate("readOn()")
    offer = tab.page.locator("[data-offer=file]")
    await expect(offer).to_contain_text("locked or replaced")
    assert await tab.download(tab.button("Download", offer).click()) == PDF
    assert (await doc.text(), await stored(doc)) == ("New", {})


async def test_pictures_in_pasted_html_are_attached_but_not_one_of_the_selection(server, visit):
    doc = await server.create("")
    tab = await visit(doc)
    inline = f'<img alt="Map" src="data:image/png;base64,{encoded(SHOT)}">'
    named, beside = path_of("image.png", SHOT), path_of("image.png", OTHER)
    left_out = "Not all could be pasted. 1 picture with no web address was left out."
    for html, text, notice in [
        (f"<p><b>See</b> {inline}</p>", f"**See** ![Map]({named})", ""),
        ('<img alt="Copied" src="https://example.org/a">', f"![Copied]({beside})", ""),
        ('<p>Mail <img src="cid:image.png"></p>', f"Mail ![]({beside})", ""),
        ('<p>Word <img src="file:///C:/clip_image001.png"></p>', "Word", left_out),
        ("<table><tr><td>Cell</table>", "Cell", ""),
    ]:
        await tab.page.evaluate(START, "‸")
        await paste_files(tab, {"image.png": OTHER}, rich(html, ""))
        await tab.shows(text)
        await tab.saved()
        assert await said(tab) == notice
    assert await stored(doc) == {named: SHOT, beside: OTHER}


@pytest.mark.parametrize("server", [{"max_attachment_bytes": 1100}], indirect=True)
async def test_a_file_is_suggested_or_refused_with_its_cause(server, visit):
    doc = await server.create("Text")
    tab, commenter = await visit(doc), await visit(await doc.link("commenter"))
    await tab.select("Text", "end")
    await paste_files(tab, {"shot.png": SHOT, "other.png": OTHER})
    await expect(tab.banners).to_contain_text("other.png could not be added, so none was.")
    await expect(tab.banners).to_contain_text("limit of 1 KB for a file (max_attachment_bytes)")
    await commenter.select("Text", "end")
    await paste_files(commenter, {"shot.png": SHOT})
    await expect(commenter.banners).to_contain_text("needs an editor's link")
    assert (await stored(doc), (await doc.state())["marks"]) == ({}, {})

    await tab.switch_to("Suggesting")
    await tab.select("Text", "end")
    await paste_files(tab, {"shot.png": SHOT})
    await shows_picture(commenter, "shot", 40)
    await tab.saved()
    state = await doc.state()
    assert [mark["content"] for mark in state["marks"].values()] == [f" {IMAGE}"]
    assert (state["markdown"], list((await stored(doc)).values())) == ("Text", [SHOT])

    await Gate.on(tab, "POST", "attachments?*")
    await tab.select("Text", "start")
    await paste_files(tab, {"plan.pdf": PDF})
    await expect(commenter.cards).to_have_count(2)
    await tab.button("Cancel upload").click()
    await expect(commenter.cards).to_have_count(1)
    await tab.saved()


async def test_a_slow_upload_shows_progress_lets_keys_pass_and_can_be_cancelled(server, visit):
    doc = await server.create("Text")
    async with Link(server.url) as link:
        tab = await (await visit(link.to(doc.url))).saved()
        link.throttle(200_000)
        await tab.select("Text", "end")
        await tab.page.evaluate(
            f"""() => {{
                const clipboardData = new DataTransfer();
                clipboardData.items.add(new File([new Uint8Array(20e6)], "film.bin"));
                {VIEW}.contentDOM.dispatchEvent(new ClipboardEvent("paste", {{ clipboardData }}));
            }}"""
        )
        await tab.page.wait_for_function("() => document.querySelector('progress')?.value > 0")
        await tab.type(" typed")

        async def typed():
            return (await doc.text()).endswith(".bin) typed")

        await until(typed)
        await expect(tab.status).to_have_text("Saving")
        await tab.button("Cancel upload").click()
        await tab.saved()
        assert (await doc.text(), await stored(doc)) == ("Text  typed", {})
        # The file has gone, so its reference must not come back.
        await tab.press("Control+z")
        assert "film" not in await tab.text()


async def test_a_comment_says_that_it_takes_no_file(server, visit, tmp_path):
    doc = await server.create("Text")
    tab = await visit(doc)
    await tab.select("Text")
    await tab.press("Control+Alt+m")
    box, toast = tab.cards.get_by_role("textbox"), tab.page.locator(".toast")
    (tmp_path / "shot.png").write_bytes(SHOT)
    await drop(tab, box, tmp_path / "shot.png")
    await expect(toast).to_contain_text("A comment holds only text.")
    await tab.saved()
    assert (await doc.text(), await stored(doc)) == ("Text", {})

    await tab.page.reload()
    await (await tab.saved()).select("Text")
    await tab.press("Control+Alt+m")
    await tab.page.evaluate(COPY_PICTURE, [list(SHOT), "A cell"])
    await box.press("Control+v")
    await expect(box).to_have_value("A cell")
    await expect(toast).to_be_empty()
    await tab.page.evaluate(COPY_PICTURE, [list(SHOT), ""])
    await box.press("Control+v")
    await expect(toast).to_contain_text("A comment holds only text.")


async def test_an_upload_outlasts_its_tab_and_is_on_offer_if_it_is_refused(server, visit):
    doc = await server.create("Text")
    editor = await doc.link()
    tab = await visit(editor)

    async def leave_offline(tab, name, data, width):
        await tab.page.context.set_offline(True)
        await tab.select("Text", "end")
        await paste_files(tab, {name: data})
        await shows_picture(tab, name.removesuffix(".png"), width)
        await expect(tab.page.locator(".notice")).to_contain_text(f"Waiting to upload {name}")
        await tab.page.close()
        await tab.page.context.set_offline(False)

    await leave_offline(tab, "shot.png", SHOT, 40)
    tab = await tab.beside(server.url)
    await until(lambda: stored(doc))
    await tab.page.goto(editor.url)
    await leave_offline(await tab.saved(), "other.png", OTHER, 50)

    ok(await doc.post("pause"))
    tab = await tab.beside(editor.url)
    offer = tab.page.locator("[data-offer=file]")
    await expect(offer).to_contain_text("“other.png” was not saved. Sharing was paused")
    assert await tab.download(tab.button("Download", offer).click()) == OTHER
    assert list((await stored(doc)).values()) == [SHOT]
    ok(await doc.post("resume"))
    await tab.button("Try again", offer).click()

    async def both():
        return sorted((await stored(doc)).values()) == sorted([SHOT, OTHER])

    await until(both)
