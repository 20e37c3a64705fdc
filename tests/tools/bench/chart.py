"""Results as an SVG of small bar charts, each on its own scale from zero."""

from html import escape

from tests.tools.bench.servers import KINDS
from tests.tools.bench.tables import shown

_SERVERS = ("coedit", "hocuspocus", "y-websocket", "pycrdt")
_PANELS = (
    ("replay", "rate", "Replaying an editing session", "updates a second; more is better"),
    ("crash", "lost", "Seen by a peer, then lost to kill -9", "% of updates; less is better"),
    ("hot", "cpu", "50 typists in one document", "server CPU seconds; less is better"),
    ("hot", "p50", "50 typists in one document", "median key-to-peer ms; less is better"),
    ("many", "cpu", "600 typists in 200 documents", "server CPU seconds; less is better"),
    ("many", "rss", "600 typists in 200 documents", "peak memory in MB; less is better"),
)
_WIDTH, _HEIGHT, _LABELS, _BARS = 420, 160, 135, 210
_STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title, .ours { font-weight: 600 } .unit { fill: #59636e }
rect { fill: #9aa4af } rect.ours { fill: #0969da } rect.page { fill: #fff }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .unit { fill: #9198a1 }
  rect { fill: #656c76 } rect.ours { fill: #4493f8 } rect.page { fill: #0d1117 }
}
"""


def chart(results):
    panels = [
        _panel(title, unit, figures)
        for workload, name, title, unit in _PANELS
        if (figures := _figures(results, workload, name))
    ]
    width, height = 2 * _WIDTH, (len(panels) + 1) // 2 * _HEIGHT + 10
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img">',
        "<title>coedit beside other Yjs servers</title>",
        f"<style>{_STYLE}</style>",
        '<rect class="page" width="100%" height="100%"/>',
    ]
    for index, panel in enumerate(panels):
        x, y = index % 2 * _WIDTH, index // 2 * _HEIGHT
        lines += [f'<g transform="translate({x} {y})">', *panel, "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def _figures(results, workload, name):
    figures = {}
    for server in _SERVERS:
        figure = results.figure(workload, server, name)
        if name == "lost" and isinstance(figure, int):
            figure = 100 * figure / results.figure(workload, server, "seen") if figure else 0
        if figure is not None:
            figures[server] = figure
    return figures


def _panel(title, unit, figures):
    lengths = {server: 0 if isinstance(f, str) else f for server, f in figures.items()}
    scale = _BARS / (max(lengths.values()) or 1)
    lines = [
        f'<text class="title" x="16" y="28">{escape(title)}</text>',
        f'<text class="unit" x="16" y="46">{escape(unit)}</text>',
    ]
    for row, (server, figure) in enumerate(figures.items()):
        y, length = 60 + row * 23, max(1, round(lengths[server] * scale))
        side = 'class="ours"' if server == "coedit" else 'class="peer"'
        lines += [
            f'<text {side} x="16" y="{y + 13}">{KINDS[server].title}</text>',
            f'<rect {side} x="{_LABELS}" y="{y}" width="{length}" height="17" rx="2"/>',
            f'<text {side} x="{_LABELS + length + 6}" y="{y + 13}">{escape(shown(figure))}</text>',
        ]
    return lines
