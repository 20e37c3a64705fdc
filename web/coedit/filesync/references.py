"""Which images and linked files of a file may be read from the disk.

Whoever can edit the document can put a reference in the file. So each that a write brings is noted
before that write, for good: a later save, a stale one or a checkout may bring it back as its own.
"""

from collections.abc import Iterable

from pydantic import BaseModel, PrivateAttr

from coedit_engine.links.finding import references
from coedit_engine.markdown.images import Image, ImageFinder, new_lookalikes
from coedit_engine.text.paths import is_image, normal_path, referenced_path
from coedit_engine.text.tree import is_markdown

_MAX_TYPED = 10_000  # past this the list is no longer whole, so no new reference counts
TYPED_CAUSE = (
    "its reference was first written in the document, and only a save can share a file from this "
    "disk. To show it, drop the file into the page"
)


class References(BaseModel):
    typed: frozenset[Image] = frozenset()  # came from the document
    own: frozenset[Image] = frozenset()  # came from the disk, so they may be moved or undone
    _finder: ImageFinder = PrivateAttr(default_factory=ImageFinder)

    def images(self, text: str) -> frozenset[Image]:
        return self._finder(text)

    def concerns(self, path: str) -> bool:
        return is_image(path)

    def allows(self, image: Image) -> bool:
        """For one that is in the file."""
        return image in self.own or (image not in self.typed and len(self.typed) <= _MAX_TYPED)

    def note_write(self, old: str, new: str) -> bool:
        """The file is about to go from `old` to `new`. True if this must be stored first."""
        before, had = (self.own, self.typed), self.images(old)
        self.own |= {image for image in had if self.concerns(image.path) and self.allows(image)}
        self._note_typed((self.images(new) | new_lookalikes(old, new)) - had)
        return before != (self.own, self.typed)

    def note_past(self, own_text: str, texts: Iterable[str]) -> None:
        """For a record that has no references yet: the file has held these `texts`."""
        shown = self.images(own_text)
        for text in texts:
            self._note_typed((self.images(text) | new_lookalikes(own_text, text)) - shown)

    def _note_typed(self, images: frozenset[Image]) -> None:
        if len(self.typed) <= _MAX_TYPED:
            self.typed |= {image for image in images - self.own if self.concerns(image.path)}


class Links(References):
    """The same for the other files that it links to. Only a folder's space shares those."""

    def images(self, text: str) -> frozenset[Image]:
        found = set()
        for each in references(text):
            if each.style == "wiki":
                name = each.address.partition("|")[0].partition("#")[0].strip(" \\")
                if "." in name:  # any other is a note's
                    found.add(Image(normal_path(name), True))
            elif path := referenced_path(each.address):
                found.add(Image(path))
        return frozenset(each for each in found if self.concerns(each.path))

    def concerns(self, path: str) -> bool:
        return not (is_image(path) or is_markdown(path))
