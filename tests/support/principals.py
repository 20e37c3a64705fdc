"""Members and passes, for the tests of who may do what. Start the server with `**WITH_ACCOUNTS`."""

from dataclasses import replace
from itertools import count

from tests.support.accounts import Account, add_account, operator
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


# The ways to lose access to a document, each with the cause that is then given.
LOSSES = {
    "removed from the document": "member-removed",
    "removed from the space": "member-removed",
    "signed out": "signed-out",
    "disabled": "account-disabled",
    "passes ended on the document": "pass-ended",
    "passes ended in the space": "pass-ended",
}


async def about_to_lose(loss, space, docs):
    """The documents with tokens that can write them, and the function that takes that away."""
    server, places = space.server, [space] if "the space" in loss else docs
    if "passes" in loss:
        given = [await vouch(place, name="Ann") for place in places]

        async def end():
            for place in places:
                ok(await place.request("DELETE", "passes/7"))

        tokens = [each.token for each in given] * len(docs)
        return [doc.with_token(token) for doc, token in zip(docs, tokens, strict=False)], end
    ann = await someone(server)
    for place in places:
        await ann.join(place)

    async def take():
        if loss == "signed out":
            ok(await ann.in_browser.post("/auth/sign-out"))
        elif loss == "disabled":
            ok(await operator(server).post(f"/accounts/{ann.id}/disable"))
        else:
            for place in places:
                await ann.leave(place)

    return [doc.with_token(ann.cookie) for doc in docs], take
