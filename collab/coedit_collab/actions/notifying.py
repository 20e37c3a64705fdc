"""Who is told of what a batch of ops says. The notices are stored in the same commit."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from coedit_collab.auth.rights import sees_members
from coedit_collab.pacing import breathe, unhurried
from coedit_collab.records import Json, Notice, NoticeType, Review
from coedit_collab.rooms.mutation import Turn
from coedit_collab.store import notices as store
from coedit_collab.store.changes import Change
from coedit_collab.store.notices import Reachable
from coedit_collab.store.record import read_reviews, read_reviews_among
from coedit_engine.marks import Author, Mark
from coedit_engine.planning.context import Context, Plan, PutMark
from coedit_engine.text.lines import shortened
from coedit_engine.text.mentions import meant, mentions

MOST_HOPS = 4  # requests that agents may pass on in a row. Those after are marked as halted.
MOST_FROM_AGENTS = 50  # in a day, to one agent in one document. Those after make no notice.
_MOST_REVIEWS = 100
_MOST_NOT_TOLD = 20  # handles in one result
_HANDLE_CHARACTERS = 60  # more than any handle has
_DAY_MS = 24 * 3600 * 1000
_SHOWN_CHARACTERS = 2000  # to a person. An agent gets the whole request.
_SAYING = ("comment.added", "comment.replied", "comment.edited", "review.")


class _Said(NamedTuple):
    text: str
    named: set[str]  # handles, as they are written
    named_before: set[str]  # by the text that an edit replaces
    mark: Mark | None = None
    reply: str = ""
    is_answer: bool = False  # so whoever is in its thread is told
    hops: int = 1  # of agents' words in a row that end with it
    still_named: Collection[str] = ()  # those of `named_before` that the edit leaves


class Notifying:
    """Made before the plan is applied, when the marks are still as they were."""

    def __init__(self, turn: Turn, context: Context, planned: Plan) -> None:
        self._turn, self._slug = turn, turn.state.head.slug
        self._before: Mapping[str, Mark] = context.marks
        self._planned = planned
        self._members: list[Reachable] | None = None
        self._asked: dict[str, int] = {}  # by agents, of each agent
        self._groups: set[tuple[str, str]] = set()
        self._texts: dict[tuple[str, str], str] = {}  # as earlier ops left them, by mark and reply
        self._work: dict[int, list[Notice | Change]] = {}  # by the place of its event in the plan
        self._not_told: dict[int, set[str]] = {}  # by the place of its op

    async def decide(self) -> None:
        steps = self._planned.steps
        marks = {step.mark.id: step.mark for step in steps if isinstance(step, PutMark)}
        async for place, (kind, data) in unhurried(enumerate(self._planned.events)):
            work: list[Notice | Change] = [*self._upkeep(kind, data)]
            if self._turn.config.accounts and (said := self._said(kind, data, marks)):
                await breathe(len(said.text))
                work += await self._withdrawals(said)
                work += await self._notices(kind, said)
                self._note_not_told(place, said)
            if work:
                self._work[place] = work

    def store(self, place: int, event: int) -> None:
        batch = self._turn.batch
        for each in self._work.get(place, ()):
            if isinstance(each, Notice):
                batch.notified.add(each.account)
                each = store.add_notice(each._replace(event=event))
            batch.commit.changes.append(each)

    def annotated(self, results: Sequence[Json]) -> list[Json]:
        """Each op's result, with `notTold` if it mentions handles that no member has."""
        return [
            result | {"notTold": sorted(missed)[:_MOST_NOT_TOLD]}
            if (missed := self._not_told.get(index))
            else result
            for index, result in enumerate(results)
        ]

    def _note_not_told(self, place: int, said: _Said) -> None:
        """It says no more than the list of members does, and only to those who may read that."""
        if said.named and sees_members(self._turn.link):
            handles = {each.handle for each in self._members or ()}
            missed = (each for each in said.named if meant(each, handles) not in handles)
            op = bisect_right(self._planned.event_ends, place)
            self._not_told.setdefault(op, set()).update(
                shortened(each, _HANDLE_CHARACTERS) for each in missed
            )

    def _upkeep(self, kind: str, data: Json) -> Iterator[Change]:
        """With accounts off too, or deleted words would be back when they were turned on again."""
        link, mark, reply = self._turn.link, data.get("markId", ""), data.get("replyId", "")
        if kind == "comment.deleted":
            yield store.withdraw(self._slug, mark, reply)
        elif kind == "comment.edited":
            text = data["text"]
            yield store.reword(self._slug, mark, reply, text, shortened(text, _SHOWN_CHARACTERS))
        has_answered = data.get("was") == "working" and data.get("status") != "working"
        if self._turn.config.accounts and (has_answered or kind == "review.finished"):
            yield store.mark_answered(link.id, self._slug, mark, link.kind == "agent")

    def _said(self, kind: str, data: Json, marks: Mapping[str, Mark]) -> _Said | None:
        is_suggested = kind.startswith("suggestion.") and kind.endswith(".added")
        if not (is_suggested or kind.startswith(_SAYING)) or data.get("status") == "working":
            return None
        mark, reply = marks.get(data.get("markId", "")), data.get("replyId", "")
        text = mark.text if mark and is_suggested else data.get("text", "")
        if mark and mark.group and is_suggested:  # its parts often have the same reason
            if (mark.group, text) in self._groups:
                return None
            self._groups.add((mark.group, text))
        named = set() if data.get("status") == "failed" else mentions(text)
        is_answer = kind == "comment.replied" or data.get("was") == "working"
        before: set[str] = set()
        key = data.get("markId", ""), reply
        if kind == "comment.edited" and not is_answer:
            before = mentions(self._texts.get(key, _text_of(self._before.get(key[0]), reply)))
        self._texts[key] = text
        hops = _hops(mark, reply)
        return _Said(text, named - before, before, mark, reply, is_answer, hops, named & before)

    async def _reachable(self) -> list[Reachable]:
        if self._members is None:
            self._members = await store.read_reachable(self._turn.batch.reader, self._slug)
        return self._members

    async def _withdrawals(self, said: _Said) -> list[Change]:
        """Of the mentions that an edit takes out. A person in the thread still has a reply."""
        if said.mark is None or len(said.still_named) == len(said.named_before):
            return []
        members = {each.handle: each for each in await self._reachable()}
        dropped = {meant(each, members) for each in said.named_before}
        dropped -= {meant(each, members) for each in (*said.named, *said.still_named)}
        authors = _authors_before(said.mark, said.reply)
        people = {each.link for each in authors if each.kind == "human"}
        return [
            store.unmention(each.id, self._slug, said.mark.id, said.reply, each.id in people)
            for handle, each in members.items()
            if handle in dropped
        ]

    async def _notices(self, kind: str, said: _Said) -> list[Notice]:
        if not (said.named or said.is_answer or kind.startswith("review.")):
            return []
        turn, members = self._turn, await self._reachable()
        types = await self._types(kind, said, members)
        types.pop(turn.link.id, None)
        found = []
        for member in {each.id: each for each in members if each.id in types}.values():
            is_request = member.kind == "agent" and types[member.id] != "reply"
            hops = 0
            if is_request and turn.link.kind == "agent":
                if not await self._may_ask(member):
                    continue
                in_hand = await store.read_hops_in_hand(turn.batch.reader, turn.link.id)
                hops = max(said.hops, in_hand + 1)
            notice = Notice(
                account=member.id,
                slug=self._slug,
                event=0,
                type=types[member.id],
                mark=said.mark.id if said.mark else "",
                reply=said.reply,
                actor=turn.author.by,
                actor_kind=turn.author.kind,
                text=said.text if is_request else shortened(said.text, _SHOWN_CHARACTERS),
                at=turn.batch.now,
                hops=hops,
                mail=int(turn.config.mails and member.gets_mail and member.kind == "human"),
            )
            found.append(notice)
        return found

    async def _types(
        self, kind: str, said: _Said, members: Sequence[Reachable]
    ) -> dict[str, NoticeType]:
        """By account. One that is no member is left out afterwards."""
        handles = {each.handle for each in members}
        added = {meant(each, handles) for each in said.named}
        added -= {meant(each, handles) for each in said.named_before}
        named = [each.id for each in members if each.handle in added]
        if kind == "review.requested":
            # An agent would answer, and so close, a request that was meant for someone else.
            to_agents = self._turn.link.kind == "human" and not said.named
            able = (m for m in members if m.role != "viewer" and (to_agents or m.kind == "human"))
            return dict.fromkeys(named or (each.id for each in able), "review")
        types: dict[str, NoticeType] = {}
        if kind == "review.finished":
            types = {each.data.get("link", ""): "reply" for each in await self._answered()}
        elif said.is_answer and said.mark:
            authors = (said.mark.author, *(each.author for each in said.mark.replies))
            types = {each.link: "reply" for each in authors}
        return types | dict.fromkeys(named, "mention")

    async def _answered(self) -> list[Review]:
        """The open requests, and those put to this reviewer that another has answered first."""
        reader, reviewer = self._turn.batch.reader, self._turn.link.id
        reviews, requests = await read_reviews(reader, self._slug, 2**62, _MOST_REVIEWS)
        last = max((each.id for each in reviews if each.data.get("link") == reviewer), default=0)
        asked = await store.read_review_requests(reader, reviewer, self._slug, last, _MOST_REVIEWS)
        return [*requests, *await read_reviews_among(reader, self._slug, asked)]

    async def _may_ask(self, agent: Reachable) -> bool:
        """Hops cannot be followed through an agent that takes its work from events."""
        batch = self._turn.batch
        if agent.id not in self._asked:
            since = batch.now - _DAY_MS
            count = await store.count_asked_by_agents(batch.reader, agent.id, self._slug, since)
            self._asked[agent.id] = count
        self._asked[agent.id] += 1
        if self._asked[agent.id] <= MOST_FROM_AGENTS:
            return True
        batch.log_afterwards("request withheld", actor=self._turn.author.by, agent=agent.handle)
        return False


def _text_of(mark: Mark | None, reply: str) -> str:
    if mark is None or not reply:
        return mark.text if mark else ""
    return next((each.text for each in mark.thread if each.id == reply), "")


def _authors_before(mark: Mark, reply: str) -> list[Author]:
    if not reply:
        return []
    earlier = takewhile(lambda each: each.id != reply, mark.thread)
    return [mark.author, *(each.author for each in earlier)]


def _hops(mark: Mark | None, reply: str) -> int:
    authors = _authors_before(mark, reply) if mark else []
    return 1 + len([*takewhile(lambda each: each.kind == "agent", reversed(authors))])
