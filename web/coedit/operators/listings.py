"""What the store holds, for the admin page. No document's text is read."""

import asyncio
from itertools import islice

from coedit.operators.search import holds, searchable
from coedit_collab.accounts.views import list_accounts
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.store import listings
from coedit_collab.store.bulk import count_rows
from coedit_collab.store.database import Database
from coedit_collab.store.deliveries import read_failing
from coedit_collab.store.tables import DOCUMENTS

_TIMES = ("at", "createdAt", "updatedAt")
_OF_ACCOUNT = ("accountId", "handle", "name", "email")
_ACCOUNTS_SHOWN = 50
_FAILING_READ, _FAILING_SHOWN = 2000, 50


async def find_documents(database: Database, words: list[str]) -> Json:
    """On a full disk the largest come first. With words, the refusals that hold them come too."""
    listing = listings.LARGEST if database.write_fault and not database.shared else listings.NEWEST
    found = {
        "documentCount": await count_rows(database, DOCUMENTS),
        "documents": await _find(database, listing, words),
    }
    if words:
        found["audit"] = await _find(database, listings.SHUT_OUT, words)
    return found


async def describe_document(database: Database, slug: str, words: list[str]) -> Json:
    """With its links and the newest rows of its audit trail, as far as they hold the words."""
    return {
        "documents": await _find(database, listings.NEWEST, [], slug),
        "links": await _find(database, listings.LINKS, words, slug),
        "audit": await _find(database, listings.TRAIL, words, slug),
    }


async def find_accounts(database: Database, account: str | None, words: list[str]) -> Json:
    """Or the one with that id. Those with a single sign-on that waits come first."""
    accounts = await list_accounts(database, "", for_admin=True)
    if account is None:
        shown = [a for a in accounts if holds(searchable(a[name] for name in _OF_ACCOUNT), words)]
    else:
        shown = [each for each in accounts if each["accountId"] == account]
    shown.sort(key=lambda each: not each["waiting"])
    return {"accountCount": len(accounts), "accounts": shown[:_ACCOUNTS_SHOWN]}


async def find_failing(database: Database, only: str | None, words: list[str]) -> Json:
    """Webhooks and mail, of one document, space or account or of all. No address is shown."""
    shown = []
    for delivery, slug, handle in await read_failing(database, _FAILING_READ):
        channel, _, key = delivery.id.partition(":")
        row = {
            "channel": channel,
            "id": key,
            "slug": slug,
            "handle": handle,
            "error": delivery.error,
        }
        if only in (None, slug or key) and holds(searchable(row.values()), words):
            shown.append(row | {"since": iso_time(delivery.failing_since or 0)})
    return {"failing": shown[:_FAILING_SHOWN]}


async def _find(
    database: Database, listing: listings.Listing, words: list[str], slug: str | None = None
) -> list[Json]:
    rows = await listings.read_listing(database, listing, slug, max(words, key=len, default=None))
    searched = listing.searched.split()
    matches = (row for row in rows if holds(searchable(row[name] for name in searched), words))
    shown = await asyncio.to_thread(list, islice(matches, listing.shown))
    return [row | {name: iso_time(row[name]) for name in _TIMES if name in row} for row in shown]
