"""Makes pycrdt documents that count UTF-16 units, as browsers do.

A plain one counts UTF-8 bytes and has no option. A subdocument, though, takes its unit from the
update that declares it. We use pycrdt's native layer, which is several times quicker than its
Python wrappers; the exact pin in `pyproject.toml` and `check_units` keep both safe.
"""

from typing import Any

from pycrdt import Doc, Map, Text

from coedit_engine.crdt.clients import new_client
from coedit_engine.crdt.updates import ROOT

# In the root map "m", the key "d" holds a subdocument with the options {encoding: 0}.
_DECLARATION = bytes.fromhex("010101002901016d01640167760108656e636f64696e677d0000")


def new_doc() -> "Doc[Any]":
    host: Doc[Any] = Doc(client_id=new_client())  # which a subdocument inherits
    holder = host.get("m", type=Map)
    host.apply_update(_DECLARATION)
    doc: Doc[Any] = holder["d"]
    del holder["d"]  # or the document is never freed
    return doc


def check_units() -> None:
    text = new_doc().get(ROOT, type=Text)
    text.insert(0, "é😀")
    if len(text) != 3:
        raise RuntimeError("This pycrdt does not count UTF-16 units. Install the pinned version.")
