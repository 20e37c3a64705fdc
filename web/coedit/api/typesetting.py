"""Typesets maths and colours code for the HTML export, with the editor's own code.

That code runs in QuickJS, which limits its time, memory and stack, gives it no I/O, and does not
hold the GIL. So no text can hang an export, or stall the people who are typing meanwhile.
"""

import time
from functools import cache
from html import escape
from typing import Any

from coedit.http.assets import STATIC
from coedit_engine.export.typesetter import Unset

PIECE_SECONDS = 2.0  # for one formula, or one block of code
MATHS_SECONDS = 30.0  # for all of a document's
CODE_SECONDS = 10.0
BUILT = STATIC / "export"
_MEMORY = 64 << 20


@cache
def _script() -> Any:
    import quickjs  # it starts a thread, and most exports never need it

    class Script(quickjs.Function):  # type: ignore[misc]
        def _compile(self, name: str, code: str) -> Any:
            """The grammars come by promises, which must be settled on the script's own thread."""
            context, function = super()._compile(name, code)
            while context.execute_pending_job():
                pass
            return context, function

    script = Script("draw", (BUILT / "export.js").read_text("utf-8"))
    script.set_memory_limit(_MEMORY)
    script.set_time_limit(PIECE_SECONDS)
    return script


class EditorTypesetter:
    """Serves one export. Its calls block, so it is for a worker thread."""

    def __init__(self) -> None:
        self._left = {"maths": MATHS_SECONDS, "code": CODE_SECONDS}

    @property
    def styles(self) -> str:
        return (BUILT / "export.css").read_text("utf-8")

    def maths(self, source: str) -> str:
        return self._draw("maths", source)

    def code(self, source: str, language: str) -> str:
        try:
            return self._draw("code", source, language)
        except Unset:
            return escape(source)

    def _draw(self, kind: str, *texts: str) -> str:
        from quickjs import JSException

        if self._left[kind] <= 0:
            raise Unset(f"This document has more {kind} than one export has time for.")
        started = time.process_time()
        try:
            drawn = _script()(kind, texts, run_gc=False)
        except JSException:  # the script catches all that is not one of its limits
            _script.cache_clear()  # it was stopped halfway through something
            raise Unset("It takes too much time or memory to typeset.") from None
        finally:
            self._left[kind] -= time.process_time() - started
        if "fault" in drawn:
            raise Unset(drawn["fault"])
        return str(drawn["html"])
