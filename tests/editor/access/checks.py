"""What every screen is held to: axe-core's rules for WCAG 2.2 AA, and a layout that reflows."""

import pytest

from tests.support.paths import ROOT

AXE = ROOT / "web/editor/node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="No axe-core: run `npm ci` in web/editor.")

#: A window of 1280 by 1024, in CSS pixels.
AT_200 = {"width": 640, "height": 512}
AT_400 = {"width": 320, "height": 256}

WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}

VIOLATIONS = """async (runOnly) => {
    // What lies under a menu or a dialog has been checked without it.
    const screen = document.querySelector(":popover-open, :modal") ?? document;
    const { violations } = await axe.run(screen, { runOnly, resultTypes: ["violations"] });
    // axe does not know that the caret scrolls a table which can be edited.
    const byCaret = (id, { target }) => id === "scrollable-region-focusable"
        && document.querySelector(target[0]).matches(".md-table-frame:read-write");
    return violations.flatMap(({ id, nodes }) => nodes
        .filter((node) => !byCaret(id, node))
        .map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""

# Once as it is, and once with the spacing that WCAG 1.4.12 lets a reader ask for.
OVERFLOWS = """() => {
    const TWO_WAYS = "table, pre, math, .table, .md-table-frame, .md-maths, .maths, "
        + ".md-diagram-frame";
    // Fields scroll with their caret. The others are shown in full elsewhere, or are not shown.
    const EXEMPT = "input, select, textarea, .activity, .link-bubble, .peer-layer, .avatar, "
        + ".announcements, .cm-announced, .md-collapsed";
    // Spaces hang past the end of a wrapped line, where they hide nothing.
    const wordIsOut = (text) => [...text.data.matchAll(/\\S+/g)].some(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return isOut(range.getBoundingClientRect());
    });
    const isOut = ({ left, right, width }) => width > 0 && (left < -1 || right > innerWidth + 1);
    const isWords = (node) => node.matches(".cm-line span") && node.childElementCount === 0
        && getComputedStyle(node).display === "inline";
    const overflows = () => [...document.querySelectorAll("html, body, body *")].flatMap((node) => {
        if (!node.checkVisibility() || node.closest(`${TWO_WAYS}, ${EXEMPT}`)) return [];
        const framed = node.tagName === "HTML" || getComputedStyle(node).overflowX !== "visible";
        const outside = isOut(node.getBoundingClientRect())
            && (!isWords(node) || [...node.childNodes].some(wordIsOut));
        const overfull = framed && node.scrollWidth > node.clientWidth + 1;
        return outside || overfull ? node.cloneNode().outerHTML.slice(0, 100) : [];
    });
    const found = overflows().map((node) => `overflow: ${node}`);
    const spacing = new CSSStyleSheet();
    spacing.replaceSync(`
        * { line-height: 1.5 !important; letter-spacing: .12em !important;
            word-spacing: .16em !important }
        p { margin-bottom: 2em !important }`);
    document.adoptedStyleSheets.push(spacing);
    found.push(...overflows().map((node) => `overflow with spacing: ${node}`));
    document.adoptedStyleSheets.pop();
    return found;
}"""

# Whether the middle of each line of the element is what a click there would hit.
IS_SEEN = """(element) => {
    const boxes = [...element.getClientRects()].filter(({ width }) => width > 0);
    return boxes.length > 0 && boxes.every(({ left, top, width, height }) =>
        element.contains(document.elementFromPoint(left + width / 2, top + height / 2)));
}"""


async def faults(page):
    """Only colours differ between the themes, so the dark one is checked for those alone."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    await page.emulate_media(color_scheme="dark")
    found = [f"dark {fault}" for fault in await page.evaluate(VIOLATIONS, COLOURS)]
    await page.emulate_media(color_scheme="light")
    return found + await page.evaluate(VIOLATIONS, WCAG) + await page.evaluate(OVERFLOWS)


class Tour:
    """Gathers the faults of several screens, so that one run names them all."""

    def __init__(self, page):
        self.page = page
        self.found = []

    async def check(self, screen):
        self.found += [f"{screen}: {fault}" for fault in await faults(self.page)]

    def finish(self):
        assert not self.found, "\n".join(self.found)
