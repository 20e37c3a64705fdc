"""Accounts and hosts' users. All that checks access takes a link, so a credential becomes one."""

import json
from functools import lru_cache
from math import inf

from coedit_collab.auth.rights import highest, reaches
from coedit_collab.auth.roster import Place, Roster
from coedit_collab.records import Credential, Guest, Link, Role, Via, now_ms
from coedit_collab.store.codecs import UNREADABLE
from coedit_collab.store.guests import Known
from coedit_engine.planning.policy import Rule


def link_anywhere(credential: Credential, guest: Guest, accounts_on: bool) -> Link:
    """Who it is, and whether the credential still works. It says nothing of a role."""
    who, is_pass = guest.principal, credential.kind == "pass"
    if not (is_pass or accounts_on):
        ended = "accounts-off"
    elif who.revoked:
        ended = "account-disabled"
    elif credential.ended:
        ended = "pass-ended" if is_pass else "signed-out"
    elif credential.expires_at is not None and credential.expires_at <= now_ms():
        ended = "pass-expired" if is_pass else "signed-out"
    else:
        ended = ""
    return Link(
        who.id,
        credential.token_hash,
        "viewer",
        credential.name if is_pass else who.name,
        who.kind,
        who.created_at,
        int(bool(ended)),
        Via(who.id, who.epoch, credential=credential.id, maker=credential.made_by),
        who.source,
        ended,
        guest.handle,
        _rules(guest.rules) if who.kind == "agent" else (),
    )


@lru_cache(maxsize=256)
def _rules(stored: str) -> tuple[Rule, ...]:
    """They are the account's own, so they bind it whichever links they name."""
    try:
        return tuple(Rule.model_validate(rule | {"links": None}) for rule in json.loads(stored))
    except UNREADABLE:
        return (Rule(id="rules-were-damaged"),)


def link_at(
    credential: Credential,
    guest: Guest,
    accounts_on: bool,
    slug: str | None,
    space: tuple[str, Roster] | None,
) -> Link | None:
    """On a document, in a space, or on a document of a space. None for a pass to somewhere else."""
    own: Role | None
    of_space: Role | None
    if credential.kind == "pass":
        own = credential.role if credential.scope == slug else None
        of_space = credential.role if space and credential.scope == space[0] else None
        if not (own or of_space):
            return None
    else:
        own, of_space = guest.granted, space[1].role_of(guest.principal.id) if space else None
    link = link_anywhere(credential, guest, accounts_on)
    if role := highest(own, of_space):
        return link._replace(role=role, via=link.via._replace(is_member=of_space is not None))
    ended = link.ended or ("member-removed" if guest.removed else "not-a-member")
    return link._replace(revoked=1, ended=ended)


class Guests:
    """Those that one room has met, and the accounts that made its links. The room keeps it current.

    Whatever changes one of them moves its epoch, so comparing epochs shows whether to read again.
    """

    def __init__(self, slug: str) -> None:
        self.accounts_on = False
        self.people: dict[str, Guest] = {}  # by principal
        self.credentials: dict[str, Credential] = {}  # by id
        self.sponsors: dict[str, str] = {}  # by link. Empty if that has ended with its account.
        self.next_expiry: float = inf
        self._slug = slug
        self._ids: dict[str, str] = {}  # by hash
        self._links: dict[str, Link | None] = {}  # by credential, as they are under `_roster`
        self._roster: Roster | None = None

    def id_of(self, token_hash: str) -> str | None:
        return self._ids.get(token_hash)

    def add(self, credential: Credential, guest: Guest) -> None:
        """One who is known keeps its older epoch, as its other credentials may have changed."""
        self._links.pop(credential.id, None)
        self.people.setdefault(credential.principal, guest)
        self.credentials[credential.id] = credential
        self._ids[credential.token_hash] = credential.id
        if credential.expires_at is not None and credential.expires_at > now_ms():
            self.next_expiry = min(self.next_expiry, credential.expires_at)

    def replace(self, known: Known) -> None:
        self.people = {each.principal.id: each for each in known.sponsors.values() if each}
        self.sponsors = {k: each.principal.id if each else "" for k, each in known.sponsors.items()}
        self.credentials, self._ids, self._links, self.next_expiry = {}, {}, {}, inf
        for credential, guest in known.credentials:
            self.add(credential, guest)

    def forget(self, credentials: set[str]) -> None:
        for each in credentials:
            del self._ids[self.credentials.pop(each).token_hash]
            self._links.pop(each, None)
        wanted = {*self.sponsors.values(), *(each.principal for each in self.credentials.values())}
        self.people = {k: guest for k, guest in self.people.items() if k in wanted}

    def are_behind(self, epochs: dict[str, int]) -> bool:
        """It passes over those of whom `epochs` says nothing."""
        return any(
            epochs.get(k, each.principal.epoch) != each.principal.epoch
            for k, each in self.people.items()
        )

    @property
    def some_expired(self) -> bool:
        """Since they were last read."""
        return self.next_expiry <= now_ms()

    def link_of(self, credential_id: str, place: Place | None) -> Link | None:
        if (credential := self.credentials.get(credential_id)) is None:
            return None
        roster = place.roster if place else None
        if roster is not self._roster or self.some_expired:
            self._links, self._roster = {}, roster
        if (link := self._links.get(credential_id)) is None:
            space = (place.space.id, place.roster) if place else None
            guest = self.people[credential.principal]
            link = link_at(credential, guest, self.accounts_on, self._slug, space)
            self._links[credential_id] = link
        return link

    def standing_of(self, link: Link, place: Place | None) -> Link:
        """A link that an account made can do no more than the account, and ends with it."""
        if (sponsor := self.sponsors.get(link.id)) is None:
            return link
        guest, role = self.people.get(sponsor), None
        if guest and not guest.principal.revoked:
            role = highest(guest.granted, place.roster.role_of(sponsor) if place else None)
        if role is None:
            return link._replace(revoked=1)
        return link._replace(role=link.role if reaches(role, link.role) else role, via=Via(sponsor))
