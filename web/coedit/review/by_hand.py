"""Finds what people have typed in a document, so that no round shows it as the branch's."""

import asyncio
from itertools import pairwise

from coedit.client import Document
from coedit.errors import NotFound
from coedit.replies.history import UnkeptEdits, Version
from coedit.review.threads import read_text, without
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import apply_edits


async def with_typing(document: Document, agreed: str, since: str) -> str:
    """`agreed`, with each edit that a person has made since that time and that still stands.

    That an edit is no tracked change does not make it a person's, as git's are none either.
    The versions tell them apart: typing shares none with a save.
    """
    # The text comes first, so that the versions know of every save in it.
    state, changes = await read_text(document)
    history = await document.versions()
    versions, current = history["versions"], history["current"]
    steps = [
        (older["id"], newer["id"])
        for older, newer in pairwise(versions)
        if newer["createdAt"] > since and _is_typed(newer)
    ]
    if versions and current and current["updatedAt"] > since and _is_typed(current):
        steps.append((versions[-1]["id"], ""))
    typed = agreed
    for older, newer in steps:
        try:
            before = await document.version_text(older)
            after = await document.version_text(newer) if newer else state["markdown"]
        except NotFound:  # it was thinned just now, so that much is shown
            continue
        typed = (await asyncio.to_thread(merge, before, typed, after)).text
    if typed == agreed:
        return agreed
    return await asyncio.to_thread(_in_both, agreed, typed, without(state["markdown"], changes))


def _is_typed(edits: Version | UnkeptEdits) -> bool:
    """A person's accepting a suggestion counts."""
    return bool(edits["editors"]) and all(
        each["did"] == "suggestion" or (each["kind"], each["did"]) == ("human", "edit")
        for each in edits["editors"]
    )


def _in_both(old: str, one: str, other: str) -> str:
    """`old`, with the edits that both have made to it."""
    theirs = set(minimal_edits(old, other))
    return apply_edits(old, [edit for edit in minimal_edits(old, one) if edit in theirs])
