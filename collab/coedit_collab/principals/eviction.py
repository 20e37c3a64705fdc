"""Takes access from an account everywhere, in one write."""

from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass

from coedit_collab.records import Principal, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.room import Room
from coedit_collab.spaces.members import following, put_links
from coedit_collab.spaces.writing import locate, take_turns
from coedit_collab.store import members, principals
from coedit_collab.store.changes import Change
from coedit_collab.store.database import Lock
from coedit_collab.store.spaces import SpaceCommit


@dataclass
class Eviction:
    """Ends some of an account's credentials, or disables it, and moves its epoch.

    Call `commit` inside `holding`, and `publish` after it. From then on, nothing that has ended
    writes or receives anything, on any replica. What has not ended stays connected. With nothing to
    end, it serves for a change that rooms must know at once, such as a new name or new rules.
    """

    hub: Hub
    account: Principal
    actor: str
    credentials: Collection[str] = ()  # their ids
    disables: bool = False  # it ends all of them, and the links and passes that the account made
    keeps_links: bool = False  # those stand alone instead

    async def commit(self, lock: Lock, also: Sequence[Change]) -> None:
        """It holds the account's spaces, so that a write to one lands before it or is refused."""
        hub, account = self.hub, self.account.id
        changes, losing = [*also, *self._changes()], {account}
        self._spaces: list[str] = []
        async with AsyncExitStack() as held:
            while more := await self._other_spaces():  # it may join one while this waits
                await take_turns(hub, held, more)
                await lock.take_spaces(more)
                self._spaces += more
            for space in self._spaces if self.disables else ():
                commit = SpaceCommit(space)
                losing |= await self._leave_links(commit)
                changes += commit.changes
            await lock.keep_out(losing)
            try:
                await lock.commit(changes)
            finally:
                hub.places.writes += 1  # it may have landed even if it raised

    async def _other_spaces(self) -> list[str]:
        spaces = await principals.read_spaces_of(self.hub.database.prompt, self.account.id)
        return [space for space in spaces if space not in self._spaces]

    def _changes(self) -> list[Change]:
        account = self.account.id
        changes = principals.end_credentials(account, self.credentials)
        if self.disables:
            changes += principals.disable_principal(account)
            changes += members.what_it_made(account, None, None, self.keeps_links)
        return [*changes, principals.move_epoch(account)]

    async def _leave_links(self, commit: SpaceCommit) -> set[str]:
        """Returns the space's links that end with the account."""
        head, roster = await locate(self.hub, commit.slug)
        moved = put_links(
            commit, roster, following(roster, self.account.id, None, self.keeps_links)
        )
        head.access, head.revision, head.updated_at = head.access + 1, head.revision + 1, now_ms()
        commit.put_space(head)
        return {each.id for each in moved}

    async def publish(self) -> None:
        hub, account = self.hub, self.account
        ending = "signed-out" if self.credentials else "account-changed"
        hub.journal.log(
            "info",
            "principal epoch bumped",
            None,
            actor=self.actor,
            link=account.id,
            name=account.name,
            principalEpoch=account.epoch + 1,
            cause="account-disabled" if self.disables else ending,
        )
        hub.places.wake_all()
        for watcher in hub.journal.watchers:
            watcher.principal_changed(account.id)
            for space in self._spaces if self.disables else ():
                watcher.space_changed(space)
        if self.disables:  # the rooms of its passes and of its spaces' links may not know it
            await hub.look_again(filter(_may_have_principals, hub.rooms.values()))
        else:
            await hub.look_again(hub.rooms_with(account.id))


def _may_have_principals(room: Room) -> bool:
    state = room.state
    return state is None or room.doorway.meeting or bool(state.place or state.guests.people)
