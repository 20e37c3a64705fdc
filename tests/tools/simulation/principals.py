"""Accounts and hosts' users, who lose their access and get it back."""

import asyncio
from dataclasses import dataclass
from math import inf

from coedit_collab.auth.credentials import new_credential, new_id
from coedit_collab.records import Account, Principal, now_ms
from coedit_collab.store.accounts import put_account
from coedit_collab.store.principals import add_credential, add_principal
from tests.tools.simulation.backends import OPERATOR
from tests.tools.simulation.world import Pass


@dataclass
class Absence:
    """From the answer to a removal, until the first try to undo it."""

    start: int
    end: float = inf


class Guest:
    """A person or an agent acts with its `link`, whose token changes as it is let in again."""

    def __init__(self, world, sheet, kind):
        self.world, self.sheet, self.kind = world, sheet, kind
        self.place = world.rng.choice(sheet.places)
        self.link, self.is_in = Pass("", ""), False
        self._busy = False

    async def _call(self, method, path, body=None, token=OPERATOR):
        await asyncio.sleep(self.world.latency())
        reply = await self.world.any_machine().request(method, path, token, body)
        assert not reply or reply.body.get("code") != "INTERNAL", reply
        return reply if reply and reply.status == 200 else None

    async def leave_for_a_while(self):
        if self._busy or not self.is_in:
            return
        self._busy, self.is_in = True, False
        how, reply = await self._leave()
        if reply:
            self.world.tell(f"a guest {self.kind}", how)
            self.world.absences[self.link.id].append(Absence(reply.step))
        if self.world.rng.random() < 0.6:
            await asyncio.sleep(self.world.rng.random())
            await self.come_in()
        self._busy = False

    async def come_in(self):
        for absence in self.world.absences[self.link.id]:
            absence.end = min(absence.end, self.world.loop.next_step())
        self.is_in = bool(await self._enter())


class HostsUser(Guest):
    async def _enter(self):
        asked = {"user": self._user, "name": "Guest", "role": "editor", "expiresIn": 86400}
        if reply := await self._call("POST", f"{self.place}/passes", asked):
            self.link.id, self.link.token = reply.body["link"], reply.body["token"]
        return reply

    async def start(self):
        self._user = str(self.world.loop.next_step())
        await self.come_in()

    async def _leave(self):
        return "ended a user's passes", await self._call(
            "DELETE", f"{self.place}/passes/{self._user}"
        )


class Member(Guest):
    """Its account and tokens are put straight into the store, since a password takes real time."""

    async def start(self):
        who = Principal(new_id(), "account", "", "Member", self.kind, now_ms())
        self.link.id = who.id
        account = put_account(Account(who.id, f"m{who.id}"))
        await self.world.any_machine().store([add_principal(who), account])
        await self.come_in()

    async def _enter(self):
        """It has one working token at most, so that ending that is all that it takes."""
        if not await self._call("POST", f"/accounts/{self.link.id}/enable"):
            return None
        reply = await self.world.any_machine().request("GET", "/me", self.link.token)
        if reply and reply.status == 401:
            token, credential = new_credential(self.link.id, "token", "Simulated")
            if not await self.world.any_machine().store([add_credential(credential)]):
                return None
            self.link.token, self._token_id = token, credential.id
        elif not reply or reply.status != 200:
            return None
        return await self._call("PUT", f"{self.place}/members/{self.link.id}", {"role": "editor"})

    async def _leave(self):
        account = self.link.id
        how, *request = self.world.rng.choice(
            (
                ("removed a member", "DELETE", f"{self.place}/members/{account}"),
                ("disabled an account", "POST", f"/accounts/{account}/disable"),
                ("ended a token", "DELETE", f"/me/tokens/{self._token_id}", None, self.link.token),
            )
        )
        return how, await self._call(*request)
