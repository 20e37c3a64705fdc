"""A document in a space, with accounts that are its members."""

from dataclasses import dataclass

from tests.support.accounts import add_account
from tests.support.documents import ok
from tests.support.spaces import create_space

TEXT = "# Plan\n\nWe ship on Friday.\nIt is late.\n\nThe budget is tight.\n"


async def admit(place, account, role="editor"):
    """That document or space, as the account."""
    ok(await place.owner.request("PUT", f"members/{account.id}", {"role": role}))
    return place.with_token(account.token)


async def remove(place, account):
    ok(await place.owner.request("DELETE", f"members/{account.id}"))


async def inbox(account, **query):
    return ok(await account.get("/me/inbox", **query))


async def told(account, **query):
    notices = (await inbox(account, **query))["notices"]
    return [(each["type"], each["text"]) for each in notices]


@dataclass
class Team:
    """Ann and the agent are members of the space, and Bo of the document alone."""

    server: object
    space: object
    doc: object
    ann: object
    bo: object
    bot: object

    def by(self, account):
        return self.doc.with_token(account.token)


async def team_on(server):
    space = await create_space(server)
    doc = await space.add("plan.md", TEXT)
    ann, bo = [await add_account(server, h, email=f"{h}@example.test") for h in ("ann", "bo")]
    bot = await add_account(server, "bot", kind="agent")
    await admit(space, ann)
    await admit(space, bot, "commenter")
    await admit(doc, bo, "commenter")
    return Team(server, space, doc, ann, bo, bot)
