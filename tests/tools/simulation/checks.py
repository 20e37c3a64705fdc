"""The promise, held against what the clients saw and what the store took."""

from collections import Counter
from itertools import pairwise

from tests.tools.simulation.world import tokens_in


class Broken(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


def require(condition, promise, detail):
    if not condition:
        raise Broken(promise, detail)


def check_record(revisions, writes, sightings):
    for write in writes:
        _check_write(revisions, write)
    for sighting in sightings:
        _check_sighting(revisions, sighting)
    _check_texts(revisions, writes)


def check_absences(revisions, writes, sightings, absences):
    """Once a removal has been answered, that principal writes and receives nothing more."""
    for write in writes:
        if write.token and (landed := landing(revisions, write)):
            for absence in absences.get(write.link, ()):
                within = absence.start < landed.durable_from < absence.end
                require(not within, "nothing from a removed principal", write.token)
    for sighting in sightings:
        for absence in absences.get(sighting.link, ()):
            if sighting.step < absence.end:
                earlier = [each for each in revisions if each.durable_from < absence.start]
                news = sighting.tokens.difference(*(r.tokens | r.marks.keys() for r in earlier))
                require(not news, "nothing reaches a removed principal", news)


def landing(revisions, write):
    """The first revision that holds the write."""
    if write.kind == "delete":
        had = False
        for revision in revisions:
            # If a move wrote the token anew meanwhile, the deletion acts on the old place.
            if write.erases and write.run == revision.run and revision.has_deleted(*write.erases):
                return revision
            if write.run in (None, revision.run) and write.removes in revision.tokens:
                had = True
            elif had:
                return revision
        return None if had else revisions[0]
    for revision in revisions:
        if write.made_by:
            if revision.clocks.get(write.made_by[0], 0) >= write.made_by[1]:
                return revision
        elif write.token in (revision.marks if write.kind == "mark" else revision.tokens):
            return revision
    return None


def _check_revert(revisions, write):
    if write.revision is not None:
        before, after = revisions[write.revision - 2 : write.revision]
        # Counted, since reverting one half of a move leaves its words in both places.
        old, new = Counter(tokens_in(before.text)), Counter(tokens_in(after.text))
        came, went = new - old, old - new
        back, out = Counter(write.brings_back), Counter(write.removes)
        require((came, went) == (back - out, out - back), "a revert is exact", (came, went))


def _check_write(revisions, write):
    if write.kind == "revert":
        _check_revert(revisions, write)
        return
    landed = landing(revisions, write)
    name = f"{write.kind} {write.token or write.removes}"
    if write.acknowledged is not None and not _is_moot(revisions, write):
        stored = landed and landed.durable_from < write.acknowledged
        require(stored, "acknowledged is stored", name)
    if landed is None or write.kind == "delete":  # others may have deleted the same text
        return
    require(not write.refused, "refused leaves no trace", f"{name}, {write.refused}")
    if landed.number > 1:
        before = revisions[landed.number - 2]
        require(write.run in (None, before.run), "nothing from an ended run", name)
        if write.made_by:
            epochs = {epoch for c in write.carriers for epoch in epochs_of(revisions, c)}
            require(before.epoch in epochs, "nothing from an older epoch", name)
        require(before.lets_write(write.link), "nothing from a link that may not write", name)


def _is_moot(revisions, write):
    """An agent's delete names no run, and a replacement may have brought its text back."""
    return write.kind == "delete" and write.run is None and revisions[0].run != revisions[-1].run


def epochs_of(revisions, connection):
    """Those that it can have been admitted at."""
    if connection.session:
        return {connection.session["accessEpoch"]}
    return {r.epoch for r in _current_between(revisions, connection.dialled, connection.greeted)}


def _current_between(revisions, first_step, last_step):
    return [
        revision
        for revision, following in zip(revisions, [*revisions[1:], None], strict=True)
        if revision.durable_from < last_step
        and not (following and following.known_from < first_step)
    ]


def _check_sighting(revisions, sighting):
    stored = [revision for revision in revisions if revision.durable_from < sighting.step]
    unseen = set(sighting.tokens)
    for index, revision in enumerate(stored):
        unseen -= revision.tokens | revision.marks.keys()
        if not unseen:
            since = stored[index:]
            break
    require(not unseen, "what was shown is stored", unseen)
    allowed = any(revision.lets_read(sighting.link) for revision in since)
    require(allowed, "nothing reaches a revoked reader", sighting.tokens)
    if sighting.connection:
        current = since[0].epoch <= max(epochs_of(revisions, sighting.connection))
        require(current, "nothing reaches an older connection", sighting.tokens)


def _doubled_by_reverts(revisions, writes, number):
    """A move is two changes. Reverting only its deletion asks for the words in both places.

    A revert whose answer never came may have landed in any revision.
    """
    return Counter(
        token
        for write in writes
        if write.kind == "revert" and (write.revision or number) <= number
        for token in write.brings_back
        if token not in write.removes
        if write.revision is None or token in revisions[write.revision - 2].tokens
    )


def _check_texts(revisions, writes):
    tried = [write for write in writes if not write.refused]
    removable = {token for write in tried for token in write.removes or ""}
    returning = {token for write in tried for token in write.brings_back}
    gone = set()
    for before, after in pairwise(revisions):
        extra = Counter(tokens_in(after.text)) - Counter(after.tokens)
        once = not extra or extra <= _doubled_by_reverts(revisions, tried, after.number)
        require(once, "stored exactly once", f"revision {after.number} is {after.text!r}")
        if before.run != after.run:
            gone = set()
            continue
        gone -= returning & after.tokens
        require(not after.tokens & gone, "deleted stays deleted", after.tokens & gone)
        gone |= before.tokens - after.tokens
        require(gone <= removable, "stored stays stored", f"{gone - removable} in {after.number}")
