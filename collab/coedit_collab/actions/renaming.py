"""Gives what a person wrote under earlier names the name that they go by now."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from coedit_collab.document.editors import Editor, editors_of, encode_editors
from coedit_collab.document.settled import find_marks
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Turn
from coedit_collab.store.queries import read_authors_named, read_versions
from coedit_collab.store.record import read_reviews_among
from coedit_engine.errors import Forbidden
from coedit_engine.marks import Author, Mark


async def rename_author(
    turn: Turn,
    formerly: Sequence[str],
    mark_ids: Sequence[str],
    clients: Collection[int],
    revisions: Collection[int],
    review_ids: Collection[int],
) -> Json:
    """Several people may share a link and even a name, so the caller lists what was theirs."""
    batch, state, author = turn.batch, turn.state, turn.author
    if author.kind != "human":
        raise Forbidden("Only a person can change the name on their work.", cause="agent-link")
    state.require_sound()
    earlier = {author._replace(by=name) for name in formerly} - {author}
    marks = await find_marks(batch, mark_ids)
    # The server typed the words of an accepted suggestion, in the revision that accepted it,
    # and those that a revert or an undone accept brought back.
    typed_in = set(revisions) | {
        mark.settled.revision
        for mark in marks
        if mark.settled and mark.status == "accepted" and mark.author in earlier
    }
    claims, left_behind = [], {each.by for each in earlier}
    for revision, client, clock, by in await read_authors_named(
        batch.reader, state.head.slug, left_behind
    ):
        if by in earlier and (client in clients or revision in typed_in):
            claims.append((client, clock))
        else:
            left_behind.discard(by.by)
    # A revert that only deletes leaves no claim, but a version names who made it.
    has_edited = bool(claims or revisions)
    versions = await read_versions(batch.reader, state.head.slug) if has_edited else []
    reviews = [
        review
        for review in await read_reviews_among(batch.reader, state.head.slug, review_ids)
        if review.data.get("link") == author.link and author._replace(by=review.actor) in earlier
    ]
    signed = [new for mark in marks if (new := _signed(mark, earlier, author)) != mark]
    if not (signed or claims or reviews):
        return {"marks": 0}

    async for mark in unhurried(signed):
        batch.put_mark(mark)
    for client, clock in claims:
        batch.commit.rename_author(client, clock, author.by)
    for review in reviews:
        batch.commit.rename_reviewer(review.id, author.by)
    state.last_written_for = None

    def renamed(editors: Sequence[Editor]) -> str:
        """A version knows no links, so it keeps a name that someone else has written under."""
        now = (each._replace(by=author.by) if each.by in left_behind else each for each in editors)
        return encode_editors(dict.fromkeys(now))

    for version in versions:
        editors = editors_of(version.authors)
        if any(each.by in left_behind for each in editors):
            batch.commit.set_version_authors(version.id, renamed(editors))
    batch.change_head(editors=renamed(batch.editors) if has_edited else state.head.editors)
    batch.emit("author.renamed", {"formerly": list(formerly)}, author.by)
    turn.targets.extend(formerly)
    return {"marks": len(signed)}


def _signed(mark: Mark, earlier: set[Author], author: Author) -> Mark:
    def now(by: Author) -> Author:
        return author if by in earlier else by

    return replace(
        mark,
        author=now(mark.author),
        replies=tuple(reply._replace(author=now(reply.author)) for reply in mark.replies),
        settled=mark.settled and mark.settled._replace(author=now(mark.settled.author)),
    )
