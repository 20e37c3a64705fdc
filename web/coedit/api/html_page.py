"""The HTML export, with the document's images inside it."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress

from anyio import from_thread

from coedit.api.typesetting import BUILT, EditorTypesetter
from coedit.http.endpoint import Call
from coedit_collab.actions.attachments import read_attachment
from coedit_engine.errors import Refusal
from coedit_engine.export.html import render_html
from coedit_engine.text.paths import media_type, referenced_path

# An image is written out at each use, so a short text could otherwise make an endless page.
MOST_IMAGE_BYTES = 200 << 20


def html_page(call: Call, text: str, title: str, appendix: Iterable[str] = ()) -> Iterator[str]:
    """For a streaming reply, which takes each part in a worker thread."""
    left = MOST_IMAGE_BYTES

    def image(address: str) -> str | None:
        nonlocal left
        path = referenced_path(address)
        if not path or left <= 0 or not (kind := media_type(path)).startswith("image/"):
            return None
        # The page has begun, so an image that cannot be read keeps its address and description.
        with suppress(Refusal):
            if data := from_thread.run(read_attachment, call.hub.database, call.slug, path):
                left -= len(data)
                return f"data:{kind};base64,{b64encode(data).decode()}"
        return None

    # A checkout whose editor is not built still exports, with its maths as source.
    typesetter = EditorTypesetter() if BUILT.is_dir() else None
    return render_html(text, title, typesetter, image, appendix)
