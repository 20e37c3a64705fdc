"""Pastes into one page, case after case, and reads what the server then stores and exports."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from tests.support.browser import VIEW

# ‸ is the caret, and two of them are the ends of a selection.
START = f"""(marked) => {{
    const view = {VIEW}, insert = marked.replaceAll("‸", "");
    const anchor = marked.indexOf("‸"), head = Math.max(anchor, marked.lastIndexOf("‸") - 1);
    const changes = {{ from: 0, to: view.state.doc.length, insert }};
    view.focus();
    view.dispatch({{ changes, selection: {{ anchor, head }}, filter: false }});
}}"""

PASTE = """(data) => {
    const clipboardData = new DataTransfer();
    for (const [type, value] of Object.entries(data)) {
        if (type.startsWith("image/")) clipboardData.items.add(new File([value], "a", { type }));
        else clipboardData.setData(type, value);
    }
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.querySelector(".cm-content").dispatchEvent(event);
}"""


def rich(html, text="plain", **others):
    return {"text/html": html, "text/plain": text, **others}


def plain(text):
    return {"text/plain": text}


@dataclass
class Case:
    name: str
    clipboard: dict
    stored: str
    #: The export, as `Outline` writes it.
    exported: str
    into: str = "‸"
    said: str = ""


class Outline(HTMLParser):
    """An export's structure and visible text, as in `p(Some strong(bold) words)`."""

    KEPT = re.compile(r"p|h\d|[uo]l|li|blockquote|pre|code|table|tr|strong|em|del|su[pb]|a")

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.in_code = False
        self.feed(html.partition("<body>")[2])

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        detail = attributes.get("href") or attributes.get("src") or attributes.get("start")
        self.in_code |= tag == "pre"
        if tag in ("td", "th"):
            self.parts.append("[")
        elif tag == "input":
            self.parts.append("☑" if "checked" in attributes else "☐")
        elif tag in ("br", "hr", "img"):
            self.parts.append(f"<{tag} {detail}>" if detail else f"<{tag}>")
        elif self.KEPT.fullmatch(tag):
            self.parts.append(f"{tag} {detail}(" if detail else f"{tag}(")

    def handle_endtag(self, tag):
        self.in_code &= tag != "pre"
        if tag in ("td", "th") or self.KEPT.fullmatch(tag):
            self.parts.append(")" if self.KEPT.fullmatch(tag) else "]")

    def handle_data(self, data):
        # A line break between a task's box and its words is seen as a space.
        if self.parts[-1:] in (["☑"], ["☐"]):
            data = re.sub(r"^\n", " ", data)
        self.parts.append(data if self.in_code else data.strip("\n").replace("\n", " "))

    def __str__(self):
        return "".join(self.parts)


async def exported(doc):
    return str(Outline((await doc.get("export", format="html")).text))


async def said(tab):
    return " ".join(await tab.page.locator(".notice p").all_text_contents())


async def paste(tab, clipboard):
    """Waits for the text or a message to show it, as the converter may still be on its way."""
    before = await tab.text()
    await tab.page.evaluate(PASTE, clipboard)
    await tab.page.wait_for_function(
        f"(before) => {VIEW}.state.doc.toString() !== before || document.querySelector('.notice')",
        arg=before,
    )


async def drop(tab, target, *paths):
    """As the system does, so that a folder is a real one."""
    box = await target.bounding_box()
    session = await tab.page.context.new_cdp_session(tab.page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 10, "data": data}
    for step in "dragEnter", "dragOver", "drop":
        await session.send("Input.dispatchDragEvent", {"type": step, **place})


async def check(tab, doc, cases):
    wrong = []
    for case in cases:
        await tab.page.evaluate(START, case.into)
        await paste(tab, case.clipboard)
        await tab.saved()
        got = (await doc.text(), await exported(doc), await said(tab))
        wanted = (case.stored, case.exported, case.said and f"Not all could be pasted. {case.said}")
        wrong += [
            f"{case.name}:\n  {a!r}\n  {b!r}" for a, b in zip(got, wanted, strict=True) if a != b
        ]
    assert not wrong, "Got, then wanted:\n" + "\n".join(wrong)
