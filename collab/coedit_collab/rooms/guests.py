"""Keeps a room's guests as the store has them. A room that has none never comes here."""

from time import monotonic

from coedit_collab.auth.credentials import hash_token, is_credential
from coedit_collab.auth.rights import Caller, Operator
from coedit_collab.document.state import DocumentState
from coedit_collab.store.database import Reader
from coedit_collab.store.guests import find_guest, read_epochs, read_guests

_REMEMBERED_SECONDS = 150  # longer than the longest wait for events


class Doorway:
    """Use it only under the room's turnstile."""

    def __init__(self, slug: str, accounts_on: bool) -> None:
        self.meeting = False  # someone is being looked up, who may turn out to be anyone
        self._slug, self._accounts_on = slug, accounts_on
        self._last_seen: dict[str, float] = {}  # by credential

    async def meet(self, reader: Reader, state: DocumentState, caller: Caller | Operator) -> None:
        if isinstance(caller, Caller) and caller.token and is_credential(caller.token):
            token_hash = hash_token(caller.token)
            await self._meet(reader, state, token_hash, state.guests.id_of(token_hash) or "")

    async def meet_again(self, reader: Reader, state: DocumentState, credential: str) -> None:
        """For a session, which has only the credential's id."""
        await self._meet(reader, state, "", credential)

    async def _meet(
        self, reader: Reader, state: DocumentState, token_hash: str, credential: str
    ) -> None:
        if credential not in state.guests.credentials:
            self.meeting = True
            try:
                found = await find_guest(reader, self._slug, token_hash, credential)
            finally:
                self.meeting = False
            if found is None:
                return
            state.guests.accounts_on = self._accounts_on
            state.guests.add(*found)
            credential = found[0].id
        self._last_seen[credential] = monotonic()

    async def refresh(self, reader: Reader, state: DocumentState, new_links: bool) -> bool:
        """Whether anything may have changed."""
        guests = state.guests
        if not (new_links or guests.some_expired) and not (
            guests.people and guests.are_behind(await read_epochs(reader, guests.people))
        ):
            return False
        guests.replace(await read_guests(reader, self._slug, guests.credentials))
        return True

    def forget_absent(self, state: DocumentState, connected: set[str]) -> None:
        """It needs no turnstile, since whoever is forgotten is met again."""
        since, known = monotonic() - _REMEMBERED_SECONDS, state.guests.credentials
        self._last_seen = {k: at for k, at in self._last_seen.items() if at > since}
        if absent := known.keys() - connected - self._last_seen.keys():
            state.guests.forget(absent)
