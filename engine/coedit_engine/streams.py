"""Streams: places that take text piece by piece. Like marks, they live beside the text."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from coedit_engine.marks import Anchor, Author, Mark

Ending = Literal["closed", "stopped", "abandoned", "history-replaced"]


@dataclass(frozen=True, slots=True)
class Stream:
    id: str
    author: Author
    heard_at: int  # when it was opened, last appended to, or ended
    suggests: bool = False
    as_block: bool = False  # its text begins a new block
    after: bool = True  # the side of its target
    anchor: Anchor | None = None  # on its target, and from its first text on, at the end of that
    bound: bytes = b""  # a position on the character that followed its text at the last append
    sent: int = 0  # code points
    recent: str = ""  # the last of those, by which a repeat is told from a wrong offset
    mark_id: str = ""  # of its suggestion
    modified_in: int = 0  # the revision in which it last changed that
    trail: int = 0  # characters that follow its text in that suggestion
    own: tuple[tuple[int, int, int], ...] = ()  # the Yjs ids of the words that are to be tracked
    ended: Ending | None = None

    @property
    def has_written(self) -> bool:
        """In the text itself."""
        return self.sent > 0 and not self.suggests

    def ending(self, cause: Ending, now: int) -> "Stream":
        return replace(self, ended=cause, heard_at=now, recent="", bound=b"")

    def has_lost(self, suggestion: Mark | None) -> bool:
        """Whether its suggestion, as it is now, has been settled or reworded."""
        if not self.mark_id:
            return False
        return suggestion is None or suggestion.modified_in != self.modified_in

    def event(self, suggestion: Mark | None) -> tuple[str, dict[str, Any]]:
        """The one that tells of all its text, once it has ended: that of the op it stands for."""
        facts = {"streamId": self.id, "length": self.sent, "ended": self.ended}
        facts["by"] = self.author.by
        if suggestion is None:
            return "agent.edit", {"operations": [{"type": "stream.append"}], **facts}
        words = {"markId": suggestion.id, "quote": suggestion.quote, "content": suggestion.content}
        return "suggestion.insert.added", words | facts


def stands_in(text: str) -> bool:
    """Whether text put where a stream's end was deleted replaces that. A new line does not."""
    return bool(text) and text[0] not in "\r\n"
