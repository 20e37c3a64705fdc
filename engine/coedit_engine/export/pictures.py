"""Keeps long words from squeezing a picture out of its table cell."""

import re

# As the cleaner writes them. It escapes each `<` of text, and each `"` of a value.
_TAG = re.compile(r'<(/?\w++)(?: [\w:-]++="[^"]*+")*+>')
_WIDTH = re.compile(r' width="([0-9]{1,5})(?:\.[0-9]*)?(?:px)?"')
# In pixels. The page cannot scale a table down, so a row's pictures must fit on paper together.
_PICTURE = 150
_ROW = 500


def with_least_widths(html: str) -> str:
    """Of cleaned HTML. The style sheet reads `--least`."""
    if "<img" not in html or "<tr" not in html:
        return html
    out: list[str] = []
    pictures: list[tuple[int, int]] = []  # in this row, where each tag closes, and its width
    done = cells = 0
    for tag in _TAG.finditer(html):
        if tag[1] in ("td", "th"):
            cells += 1
        elif tag[1] == "img" and cells and (width := _WIDTH.search(tag[0])):
            pictures.append((tag.end() - 1, int(width[1])))
        elif tag[1] == "/tr":
            for end, own in pictures:
                out += html[done:end], f' style="--least: {min(own, _PICTURE, _ROW // cells)}px"'
                done = end
            pictures, cells = [], 0
    return "".join(out) + html[done:]
