"""Which files the reviewer has agreed to have, or to be without.

The base shows neither that a new file is gone again nor that a deleted one is back.
"""

from coedit.review.base import Base
from coedit.review.choosing import Subject
from coedit.review.notes import Layout, Notes
from coedit.review.places import Standing
from coedit.review.scope import Scope


class AgreedLayout:
    """This blocks."""

    def __init__(self, notes: Notes, base: Base, scope: Scope) -> None:
        self._notes, self._base, self._scope = notes, base, scope

    def last(self) -> Layout:
        base, last = self._base, self._notes.layout()
        layout = Layout(branch=base.branch, head=base.head, merge_base=base.commit)
        if last and base.continues(last.branch, last.head, last.merge_base):
            layout.added = last.added
            layout.removed = {path for path in last.removed if base.has(path)}
        return layout

    def note(
        self,
        subjects: dict[str, Subject],
        before: dict[str, Standing],
        now: dict[str, Standing],
        is_approved: bool,
    ) -> None:
        """What the agent has undone is told in each round, until one is approved."""
        if self._base.checked_out()[0] != self._base.branch:
            return
        layout, had, has = self.last(), self._paths(before), self._paths(now)
        layout.removed = (layout.removed - (has - had)) | (had - has)
        layout.added -= before.keys() - now.keys()
        for slug, (item, *_) in now.items():
            subject = subjects.get(slug)
            is_made = subject is None and slug not in before and self._scope.covers(item.file)
            if is_made or (subject and subject.is_added and self._has_agreed_text(slug)):
                layout.added.add(slug)
        if is_approved:
            layout.added -= subjects.keys() - now.keys()
            olds = {each.old for each in subjects.values() if self._base.has(each.old)}
            layout.removed = (layout.removed | olds) - has
        # A path that is not UTF-8 has no document, and could not be stored.
        layout.removed = {path for path in layout.removed if _is_text(path)}
        self._notes.set_layout(layout)

    def _paths(self, documents: dict[str, Standing]) -> set[str]:
        """Those under review that the base has."""
        files = (each.item.file for each in documents.values())
        paths = (self._base.path_of(file) for file in files if self._scope.covers(file))
        return {path for path in paths if path and self._base.has(path)}

    def _has_agreed_text(self, slug: str) -> bool:
        last = self._notes.round(slug)
        return bool(last and last.agreed and last.agreed.text)


def _is_text(path: str) -> bool:
    return path.encode(errors="replace").decode() == path
