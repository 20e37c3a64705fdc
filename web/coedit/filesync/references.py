"""Which images in the file may be read from the disk.

Whoever can edit the document can put a reference in the file. So each that a write brings is noted
before that write, for good: a later save, a stale one or a checkout may bring it back as its own.
"""

from collections.abc import Iterable

from pydantic import BaseModel, PrivateAttr

from coedit_engine.markdown.images import Image, ImageFinder, new_lookalikes
from coedit_engine.text.paths import is_image

_MAX_TYPED = 10_000  # past this the list is no longer whole, so no new reference counts


class References(BaseModel):
    typed: frozenset[Image] = frozenset()  # came from the document
    own: frozenset[Image] = frozenset()  # came from the disk, so they may be moved or undone
    _finder: ImageFinder = PrivateAttr(default_factory=ImageFinder)

    def images(self, text: str) -> frozenset[Image]:
        return self._finder(text)

    def allows(self, image: Image) -> bool:
        """For one that is in the file."""
        return image in self.own or (image not in self.typed and len(self.typed) <= _MAX_TYPED)

    def note_write(self, old: str, new: str) -> bool:
        """The file is about to go from `old` to `new`. True if this must be stored first."""
        before, had = (self.own, self.typed), self.images(old)
        self.own |= {image for image in had if is_image(image.path) and self.allows(image)}
        self._note_typed((self.images(new) | new_lookalikes(old, new)) - had)
        return before != (self.own, self.typed)

    def note_past(self, own_text: str, texts: Iterable[str]) -> None:
        """For a record that has no references yet: the file has held these `texts`."""
        shown = self.images(own_text)
        for text in texts:
            self._note_typed((self.images(text) | new_lookalikes(own_text, text)) - shown)

    def _note_typed(self, images: frozenset[Image]) -> None:
        if len(self.typed) <= _MAX_TYPED:
            self.typed |= {image for image in images - self.own if is_image(image.path)}
