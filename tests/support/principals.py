"""Members and passes, for the tests of who may do what. Start the server with `**WITH_ACCOUNTS`."""

from dataclasses import replace
from itertools import count

from tests.support.accounts import Account, add_account
from tests.support.documents import Doc, ok
from tests.support.spaces import Space

_numbers = count()


class Someone(Account):
    def at(self, place):
        """That document or space, with this account's token."""
        return replace(place, token=self.token, link_id=self.id)

    async def join(self, place, role="editor"):
        ok(await place.owner.request("PUT", f"members/{self.id}", {"role": role}))
        return self.at(place)

    async def leave(self, place, **params):
        return ok(await place.owner.request("DELETE", f"members/{self.id}", **params))

    async def create(self, markdown="", **fields):
        made = ok(await self.post("/documents", {"markdown": markdown, **fields}))
        return Doc(self.server, made["slug"], self.token, made["ownerSecret"], self.id)

    async def create_space(self):
        made = ok(await self.post("/spaces", {}))
        return Space(self.server, made["spaceId"], self.token, made["ownerSecret"], self.id)


async def someone(server, name="Ann", **fields):
    """Its handle is new, so that tests can share a server."""
    account = await add_account(server, f"{name.lower()}{next(_numbers)}", name=name, **fields)
    return Someone(**vars(account))


async def vouch(place, user="7", role="editor", name="Guest", **fields):
    """That document or space, with a pass that its holder gives."""
    made = ok(await place.post("passes", {"user": user, "name": name, "role": role, **fields}))
    return replace(place, token=made["token"], link_id=made["link"])
