"""What was stored, revision by revision, replayed from the commits with plain pycrdt."""

import json
import sys
import zlib
from dataclasses import dataclass

from pycrdt import Doc, Text

from coedit_collab.store.changes import RowChange
from coedit_collab.store.codecs import HEAD
from coedit_engine.crdt.encoding import read_clocks
from coedit_engine.crdt.runs import marker_client
from coedit_engine.crdt.updates import parse_update
from tests.tools.simulation.world import tokens_in


@dataclass(frozen=True)
class Revision:
    number: int
    durable_from: float
    known_from: float
    run: int  # its marker
    epoch: int  # as the revision leaves it, and likewise for the rest
    active: bool
    roles: dict  # of the links that work
    text: str
    tokens: frozenset
    clocks: dict
    marks: dict  # the tokens that were ever a mark's own words, each with its mark's id
    deleted: list  # Yjs ids, as a client and a range of its clocks

    def has_deleted(self, client, clock):
        return any(by == client and start <= clock < end for by, start, end in self.deleted)

    def lets_read(self, link):
        return link in self.roles and (self.active or self.roles[link] == "owner")

    def lets_write(self, link):
        return self.roles.get(link) == "owner" or (self.active and self.roles.get(link) == "editor")


def revisions_of(slug, attempts, guests):
    """Guests count as editors throughout. `check_absences` knows when they were not."""
    commits = [(head, attempt) for attempt in attempts if (head := _head(slug, attempt))]
    commits.sort(key=lambda commit: commit[0].revision)
    revisions, roles, marks, ydoc = [], dict.fromkeys(guests, "editor"), {}, None
    for head, attempt in commits:
        for revision, _, update, _ in _rows(attempt, "log"):
            assert revision == len(revisions) + 1, f"revision {revision} follows {len(revisions)}"
            # An access change ends its batch, so only the last revision can have one.
            if revision == head.revision:
                access = head.epoch, head.share_state == "ACTIVE"
            if revision == head.run_revision:
                ydoc, run = Doc(), marker_client(head.run)
                snapshots = {row[0]: row[2] for row in _rows(attempt, "snapshots")}
                assert revision in snapshots, f"the run at revision {revision} has no snapshot"
                ydoc.apply_update(zlib.decompress(snapshots[revision]))
            if update:
                ydoc.apply_update(update)
            for at, link, _, role, *_, revoked in _rows(attempt, "links"):
                if at == revision:
                    roles = {k: v for k, v in (roles | {link: not revoked and role}).items() if v}
            for at, mark_id, _, data in _rows(attempt, "marks"):
                mark = json.loads(data)
                proposed = "" if mark["kind"] == "change" or mark.get("move") else mark["content"]
                said = [mark["text"], proposed, *(text for _, text, *_ in mark["replies"])]
                for token in tokens_in(" ".join(said)) * (at == revision):
                    assert marks.get(token, mark_id) == mark_id, f"{token} made two marks"
                    marks = marks | {token: mark_id}
            text = str(ydoc.get("markdown", type=Text))
            content = text, frozenset(tokens_in(text)), read_clocks(ydoc.get_state()), marks
            steps = attempt.durable_from, attempt.known_from
            deleted = list(parse_update(ydoc.get_update(), sys.maxsize).deletes)
            revisions.append(Revision(revision, *steps, run, *access, roles, *content, deleted))
    return revisions


def _head(slug, attempt):
    heads = (HEAD.decode(row.values) for row in _changed(attempt, "documents"))
    return next((head for head in heads if head.slug == slug), None)


def _rows(attempt, table):
    return [row.values[1:] for row in _changed(attempt, table)]


def _changed(attempt, table):
    return [c for c in attempt.changes if isinstance(c, RowChange) and c.table.name == table]
