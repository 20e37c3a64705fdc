"""What one app holds while it runs. Two apps in one process share none of it."""

import hmac
from typing import Any

from coedit.http.rates import Rate, network_of
from coedit.settings import Settings, choose_database, hub_config
from coedit_collab.auth.credentials import hash_token, is_credential, read_session
from coedit_collab.auth.rights import Caller
from coedit_collab.pacing import Throttle
from coedit_collab.rooms.hub import Hub
from coedit_engine.errors import Unauthorized

_MAX_REMEMBERED = 10_000


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.hub = Hub(choose_database(settings), hub_config(settings))
        # A keystroke takes many turns of the event loop, so a burst must not make them long.
        self.new_requests, self.large_sends = Throttle(8), Throttle(2)
        self.services: dict[str, Any] = {}  # what a service leaves for its routes
        self._worked: dict[str, None] = {}  # hashes of credentials, the latest last
        self.link_rate = Rate("link_requests_per_minute", settings.link_requests_per_minute)
        self.creation_rate = Rate("creations_per_minute", settings.creations_per_minute, network_of)
        self.failure_rate = Rate(
            "failed_auths_per_minute", settings.failed_auths_per_minute, network_of
        )

    def connection_usage(self) -> float:
        """Of what the limit on open files allows. It is 0 inside another server."""
        listener = self.services.get("listener")
        return listener.connections / listener.capacity if listener else 0

    def pace(self, address: str, slug: str, token: str | None) -> None:
        """Raises `RateLimited`. A token known to be good is not held to its address's failures."""
        room = self.hub.rooms.get(slug)
        known = (room and room.state) or self.hub.places.rosters.get(slug)
        link = known.link_of(Caller(token)) if known else None
        if link and not link.revoked:
            self.link_rate.spend(link.key)
        elif is_credential(token) and (token_hash := hash_token(token or "")) in self._worked:
            self.link_rate.spend(token_hash)
        elif session := read_session(self.hub.signing_key, token or ""):
            self.link_rate.spend(session.credential or session.link)
        else:
            self.failure_rate.check(address)

    def note_outcome(self, token: str | None, worked: bool) -> None:
        """Only a room keeps credentials, so this is how `pace` knows a good one anywhere else."""
        if token and is_credential(token):
            self._worked.pop(token_hash := hash_token(token), None)
            if worked:
                self._worked[token_hash] = None
            if len(self._worked) > _MAX_REMEMBERED:
                del self._worked[next(iter(self._worked))]

    def require_secret(self, address: str, given: str | None, secret: str, how: str) -> None:
        """For the API key and the operator token, which people choose and others might guess."""
        self.failure_rate.check(address)
        if not hmac.compare_digest((given or "").encode(errors="replace"), secret.encode()):
            raise Unauthorized(how)

    def admit_creator(self, address: str, key: str | None, what: str = "document") -> None:
        if self.settings.api_key is not None:
            how = f"Creating a {what} needs this server's API key, as `Authorization: Bearer KEY`."
            self.require_secret(address, key, self.settings.api_key, how)
        self.creation_rate.spend(address)
