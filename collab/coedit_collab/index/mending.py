"""Finds the links that a move breaks, and mends them by ordinary edits."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeVar

from coedit_collab.actions.operations import Basis, Ops
from coedit_collab.auth.rights import may_read
from coedit_collab.index import content
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json, Link
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent, Turn
from coedit_collab.spaces.tree import entries_at, start_of
from coedit_collab.store.index.reading import find_findable, find_linking, find_stale
from coedit_collab.store.spaces import read_tree
from coedit_engine.errors import PolicyDenied, Refusal
from coedit_engine.links.finding import references
from coedit_engine.links.mending import Move
from coedit_engine.ops import DocumentSet
from coedit_engine.planning.context import Context
from coedit_engine.planning.plan import plan
from coedit_engine.text.lines import Lines, as_lines
from coedit_engine.text.spans import Edit, apply_edits

T = TypeVar("T")
_MOST_TRIALS = 40  # to tell which of a document's links its deny rules allow
_INLINE_CHARACTERS = 20_000
_NO_SUCH_NAME = {
    "code": "INVALID_REQUEST",
    "error": "A wiki link cannot hold the new name. Write it as a markdown link.",
}
_CHANGED = {"code": "STALE_BASE", "error": "The link was changed meanwhile, and is left as it is."}


async def find_broken(
    hub: Hub, space: str, link: Link, start: str, to: str, shortens: bool
) -> Json:
    """Before the move. `unchecked` has the documents that the asker may not read."""
    database = hub.database
    first = (await entries_at(database, space, start))[0].path
    listed = await read_tree(database, space)
    start = start_of(first, start.count("/") + 1)  # in the form that it is stored in
    move = await asyncio.to_thread(Move, [each.entry.path for each in listed], start, to, shortens)
    # Those that the index lags behind are read too, and in this order none is missed.
    suspects = {slug for _, slug in await find_stale(database, space)}
    suspects |= {each.document.slug for each in await find_linking(database, space, move.names())}
    links, unchecked = [], []
    async for each in unhurried(listed):
        slug, path = each.entry.slug, each.entry.path
        if not slug or not each.share_state:
            continue
        if not may_read(each.share_state, link.role):
            unchecked.append({"slug": slug, "path": path})
        elif (slug in suspects or path in move.moved) and (
            found := await find_findable(database, slug)
        ):
            text = (await content.read(hub, found[2])).text
            lines = Lines(as_lines(text))
            links += [
                {
                    "slug": slug,
                    "path": path,
                    "line": lines.at(mend.reference.start),
                    "style": mend.reference.style,
                    "before": mend.before,
                    "after": mend.after,
                }
                | (_NO_SUCH_NAME if mend.after is None else {})
                for mend in await _work_on(text, move.mends, path)
            ]
    return {"links": links, "unchecked": unchecked}


async def _work_on(text: str, work: Callable[..., T], *first: object) -> T:
    if len(text) < _INLINE_CHARACTERS:
        return work(*first, text)
    return await asyncio.to_thread(work, *first, text)


async def mend(hub: Hub, intent: Intent, links: Sequence[Json]) -> list[Json]:
    """After the move, as its maker. Each link gains `mended`, and if that is false, the cause."""
    told = []
    for slug, group in groupby(links, lambda link: link["slug"]):
        own = list(group)
        wanted = {_key(link): link["after"] for link in own if link["after"] is not None}
        outcomes: dict[str, Json] = {}
        try:
            if wanted:
                write = replace(intent, slug=slug, action="links.mend")
                mending = _Mending([], Basis(), mends=True, wanted=wanted)
                outcomes = (await hub.write(write, mending))["links"]
        except Refusal as refusal:
            outcomes = dict.fromkeys(wanted, _cause(refusal))
        for link in own:
            cause = _NO_SUCH_NAME if link["after"] is None else outcomes.get(_key(link), _CHANGED)
            told.append(link | {"mended": not cause} | cause)
    return told


def _key(link: Json) -> str:
    return f"{link['style']} {link['before']}"


def _cause(refusal: Refusal) -> Json:
    return {"code": refusal.code, "error": str(refusal)}


@dataclass
class _Mending(Ops):
    """It finds the links again in the text as it is now, so nothing typed since is lost."""

    wanted: dict[str, str] = field(default_factory=dict, kw_only=True)

    async def resolve(self, turn: Turn) -> None:
        text = turn.state.text
        self._edits: dict[str, list[Edit]] = {}
        for start, end, style, _ in await _work_on(text, references):
            if (key := _key({"style": style, "before": text[start:end]})) in self.wanted:
                self._edits.setdefault(key, []).append(Edit(start, end, self.wanted[key]))
        self.ops = [self._op(text, list(self._edits))]
        await super().resolve(turn)

    def _op(self, text: str, keys: Sequence[str]) -> DocumentSet:
        edits = sorted(edit for key in keys for edit in self._edits[key])
        return DocumentSet(type="document.set", content=apply_edits(text, edits))

    async def decide(self, turn: Turn) -> None:
        self._outcomes: dict[str, Json] = {key: {} for key in self._edits}
        if turn.rules:
            denied = dict(await asyncio.to_thread(list, self._denied(self._context)))
            if denied and len(denied) == len(self._edits):
                raise next(iter(denied.values()))
            self._outcomes |= {key: _cause(refusal) for key, refusal in denied.items()}
            self.ops = [self._op(turn.state.text, [k for k in self._edits if k not in denied])]
        await super().decide(turn)

    def _denied(self, context: Context) -> Iterator[tuple[str, PolicyDenied]]:
        """A set of links that is denied is halved, and tried again."""
        sets, trials = [list(self._edits)], 0
        while sets:
            keys, trials = sets.pop(), trials + 1
            try:
                plan([self._op(context.text, keys)], context)
            except PolicyDenied as refusal:
                if len(keys) > 1 and trials < _MOST_TRIALS:
                    sets += (keys[: len(keys) // 2], keys[len(keys) // 2 :])
                else:
                    yield from ((key, refusal) for key in keys)

    async def apply(self, turn: Turn) -> Json:
        if self._edits:
            await super().apply(turn)
        return {"links": self._outcomes}
