"""A document's blocks as agents see them, each with the refs that name it."""

import asyncio

from coedit_collab.document.committed import View
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json
from coedit_engine.crdt.anchors import character_at
from coedit_engine.markdown.blocks import BlockIndex, split_blocks
from coedit_engine.planning.refs import stable_ref
from coedit_engine.text.spans import Span

MOST_BLOCKS = 10_000  # on one page
_INLINE_CHARACTERS = 20_000


async def blocks_view(
    view: View, section: str | None = None, offset: int = 0, limit: int = MOST_BLOCKS
) -> Json:
    text, layout = view.text, view.layout
    assert layout is not None
    if len(text) < _INLINE_CHARACTERS:
        index, numbers = _select(text, section)
    else:
        index, numbers = await asyncio.to_thread(_select, text, section)
    blocks = []
    async for number in unhurried(numbers[offset : offset + limit]):
        block = index[number]
        character = character_at(layout, view.index.to_utf16(block.start))
        blocks.append(
            {
                "ref": f"b{number + 1}",
                "stableRef": stable_ref(view.head.run, character, block.source(text)),
                "id": "{:x}-{:x}".format(*character),
                "type": block.type,
                "markdown": block.markdown(text),
                **({"level": block.level} if block.level else {}),
                "textPreview": block.preview(text),
            }
        )
    more = offset + limit < len(numbers)
    return {"blocks": blocks, "nextOffset": offset + limit if more else None}


def _select(text: str, title: str | None) -> tuple[BlockIndex, range]:
    index = split_blocks(text)
    if title is None:
        return index, range(len(index))
    section = index.section(title)
    return index, index.touching(Span(section.start, section.end))
