import asyncio
import random
import re
import sysconfig
from pathlib import Path

from tests.support.documents import Doc, ok, refused


async def upload(server, data, **params):
    headers = {"Content-Type": "text/markdown"}
    made = ok(await server.http.post("/documents", content=data, headers=headers, params=params))
    return Doc(server, made["slug"], made["ownerSecret"], made["ownerSecret"])


def installed_markdown():
    """Each distinct markdown file among the installed packages, with a word it has only once."""
    packages, rng = Path(sysconfig.get_path("purelib")), random.Random(3)
    paths = [*packages.rglob("*.md"), *packages.glob("*.dist-info/METADATA")]
    for data in sorted({path.read_bytes() for path in paths}, key=lambda data: (len(data), data)):
        words = re.findall(rb"(?<= )[a-z]{5,}(?= )", data)
        if once := [word for word in words[:200] if data.count(word) == 1]:
            yield data, rng.choice(once)


async def test_real_files_come_back_byte_for_byte_and_an_edit_changes_only_its_place(server):
    async def check(data, word):
        doc = await upload(server, data)
        assert (await doc.get("export")).content == data

        made = ok(await doc.op("suggestion.add", kind="replace", quote=word.decode(), content="né"))
        ok(await doc.op("suggestion.accept", markId=made["markId"]))

        assert (await doc.get("export")).content == data.replace(word, "né".encode())

    files = list(installed_markdown())[-200:]
    assert len(files) == 200
    for start in range(0, 200, 10):
        await asyncio.gather(*(check(*file) for file in files[start : start + 10]))


async def test_criticmarkup_carries_open_marks_out_and_back_in(server):
    doc = await server.create("The red fox ran.\r\nIt hid.\r\n")
    ok(await doc.op("suggestion.add", kind="replace", quote="red", content="brown"))
    ok(await doc.op("comment.add", quote="hid", text="Where?"))
    settled = ok(await doc.op("suggestion.add", kind="delete", quote="fox"))
    ok(await doc.op("suggestion.reject", markId=settled["markId"]))

    exported = (await doc.get("export", format="critic")).content

    assert b"{~~red~>brown~~}" in exported
    copy = await upload(server, exported, format="critic")
    assert (await copy.get("export")).content == b"The red fox ran.\r\nIt hid.\r\n"
    marks = (await copy.state())["marks"].values()
    assert sorted((m["kind"], m["source"]) for m in marks) == [
        ("comment", "hid"),
        ("replace", "red"),
    ]
    assert not (await (await upload(server, exported)).state())["marks"]


async def test_an_import_is_held_to_the_servers_limits(start_server):
    server = await start_server(max_open_marks=2, max_comment_bytes=10)
    options = {"headers": {"Content-Type": "text/markdown"}, "params": {"format": "critic"}}
    for markup, limit in (
        ("a {--b--} " * 3, "max_open_marks"),
        ("a{>>far too long<<}", "max_comment_bytes"),
    ):
        reply = await server.http.post("/documents", content=markup, **options)
        assert limit in str(refused(reply, 413, "TOO_LARGE"))
    await upload(server, "a {--b--} c{>>short<<}", format="critic")


async def test_a_file_is_named_by_what_its_first_heading_shows(server):
    for data, title in (
        (b"# ![Yjs](logo.png) is *fast*", "Yjs is fast"),
        (b"```sh\n# a comment\n```\n\nNotes\n=====\n", "Notes"),
        (b"#\n\n## Minor", "Untitled"),
        (b"# Setup {#setup}", "Setup"),
        (b'<h1 align="center">Q &amp; <b>A</b></h1>\n<p>More</p>\n\n# Later', "Q & A"),
        (b"<div>\n    <p>Logo</p>\n    <H1>\n      Tool\n    </H1>\n</div>", "Tool"),
        (b"<!-- <h1>No</h1> -->\n\n<h1></h1>\n\n`<h1>No</h1>`\n\n# Yes", "Yes"),
        (b'---\n# note\ntitle: "A \\"b\\": c"\n---\n# Other', 'A "b": c'),
        (b"+++\ntitle = 'Plan'\n+++\n", "Plan"),
        (b"---\nseo:\n  title: No\n---\n# Yes", "Yes"),
        (b"$$\na\n=\nb\n$$\n", "Untitled"),
    ):
        assert (await (await upload(server, data)).state())["title"] == title


async def test_html_is_sanitised_and_a_title_stays_text(server):
    text = "# Plan\n\n<script>alert(1)</script> [go](javascript:alert(1))\n\n**Bold**\n"
    doc = await server.create(text, title='../Idées"; <b>')

    reply = await doc.get("export", format="html")

    assert "<strong>Bold</strong>" in reply.text
    assert not re.search('<script|"javascript:|<b>', reply.text)
    assert (
        reply.headers["content-disposition"] == "attachment; filename*=UTF-8''Id%C3%A9es%20b.html"
    )
    assert (
        refused(await doc.get("export", format="pdf"), 400, "INVALID_REQUEST")["field"] == "format"
    )


async def test_html_has_maths_colours_and_the_documents_own_images(server):
    doc, other = await server.create("Here"), await server.create("")
    own = ok(await doc.upload("my shot.png", b"own"))["path"]
    foreign = ok(await other.upload("b.png", b"foreign"))["path"]
    text = (
        f'![a]({own}) <img width=9 src="./{own}"> ![b]({foreign}) `<img src="{own}">`\n\n'
        '$\\mathop{\\mathrm{max}} x^2$ $\\text{<img src=x>}$ <b title="<output id=0>">b</b>\n\n'
        "```math\n\\eqref{a}\\frac12\n```\n\n```py\nimport a # <b>\n```\n"
    )
    ok(await doc.op("edit.apply", kind="replace", quote="Here", content=text))

    body = (await doc.get("export", format="html")).text.partition("<body>")[2]

    inlined = "data:image/png;base64,b3du"
    assert re.findall(r'<img [^>]*src="([^"]*)"', body) == [inlined, inlined, foreign]
    assert body.count("<math") == 3
    assert "<mi>max</mi>" in body
    assert '<span class="tok-keyword">import</span> a <span class="tok-comment"># &lt;b' in body


async def test_no_formula_or_code_hangs_the_html_or_spoils_the_next(server):
    hostile = {
        "\\def\\a{" + "x" * 4000 + "}" + "\\a" * 999: "too much time or memory",
        "\\def\\a{\\a}\\a": "Too many expansions",
        "\\left(" * 1600: "stack",
        "x" * 10_001: "longer than 10000",
        "\\nosuch": "Unsupported function name",
    }
    text = "".join(f"${tex}$\n\n" for tex in hostile) + f"```sh\n{'$(' * 20_000}\n```\n\n$y^2$"

    page = (await (await server.create(text)).get("export", format="html")).text

    faults = re.findall(r'<span class="fault">([^<]*)', page)
    assert [want in got for want, got in zip(hostile.values(), faults, strict=True)] == [True] * 5
    assert re.sub("<[^>]*>", "", page).count("$(") == 20_000
    assert page.count("<math") == 1
