"""Mails each person their unread notices, in one message for all that came close together."""

from collections.abc import Sequence
from typing import NamedTuple

import aiosmtplib

from coedit_collab.notices.dispatch import Attempt, Channel, Undelivered
from coedit_collab.notices.inbox import MAIL
from coedit_collab.notices.letters import Letterhead, letter
from coedit_collab.observe.listeners import Committed
from coedit_collab.records import now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.store import notices as store
from coedit_collab.store.accounts import find_user
from coedit_collab.store.changes import Change

_NOTICES_SHOWN = 50
_ANSWER_SECONDS = 30
_GIVE_UP_MS = 3 * 24 * 3600 * 1000


class MailServer(NamedTuple):
    host: str
    port: int
    user: str | None
    password: str | None
    use_tls: bool  # from the first byte
    start_tls: bool | None  # None: if it is offered


class _Owed(NamedTuple):
    address: str
    notices: Sequence[store.Shown]
    total: int


class Mail(Channel):
    name = MAIL
    at_once = 4

    def __init__(
        self, hub: Hub, server: MailServer, head: Letterhead, delay_seconds: float
    ) -> None:
        self._hub, self._server, self._head = hub, server, head
        self._delay_ms = round(delay_seconds * 1000)

    def is_concerned(self, batch: Committed) -> bool:
        return bool(batch.notified)

    async def waiting(self) -> dict[str, int]:
        oldest = await store.read_unmailed(self._hub.database)
        return {account: at + self._delay_ms for account, at in oldest.items()}

    async def deliver(self, key: str, attempt: Attempt) -> None:
        await self._store(store.gather_mail(key))
        if await self._owed(key):
            try:
                await self._send(key, attempt)
            except Undelivered:
                if now_ms() - (attempt.delivery.failing_since or now_ms()) < _GIVE_UP_MS:
                    raise
                self._hub.journal.log("warning", "mail given up", None, destination=key)
        await self._store(store.finish_mail(key))

    async def _owed(self, account: str) -> _Owed | None:
        user = await find_user(self._hub.database, "id", account)
        if user is None or not (user.account.mail and user.account.email):
            return None
        notices, total = await store.read_gathered(self._hub.database, account, _NOTICES_SHOWN)
        return _Owed(user.account.email, notices, total) if notices else None

    async def _send(self, account: str, attempt: Attempt) -> None:
        server = self._server
        client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.user,
            password=server.password,
            use_tls=server.use_tls,
            start_tls=server.start_tls,
            local_hostname=self._head.domain,
            timeout=_ANSWER_SECONDS,
        )
        try:
            async with client:
                # Again, since connecting may have taken long enough for a removal.
                if owed := await self._owed(account):
                    message = letter(self._head, *owed)
                    await client.send_message(message, recipients=[owed.address])
                    attempt.succeeded()
        except (aiosmtplib.SMTPException, OSError, ValueError) as error:
            if not attempt.sent:
                raise Undelivered(_cause(error)) from None
        finally:
            client.close()

    async def _store(self, change: Change) -> None:
        await self._hub.database.execute([change], self._hub.config.lease_seconds)


def _cause(error: Exception) -> str:
    """Without the mail server's own words, which may quote the message or a password."""
    match error:
        case aiosmtplib.SMTPRecipientsRefused():
            return f"The mail server refused this address, with {error.recipients[0].code}."
        case aiosmtplib.SMTPAuthenticationError():
            return "The mail server refused coedit's user or password."
        case aiosmtplib.SMTPSenderRefused():
            return f"The mail server refused the sender's address, with {error.code}."
        case aiosmtplib.SMTPResponseException():
            return f"The mail server answered {error.code}."
        case _ if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return "The mail server's certificate is not trusted for its host."
        case OSError():
            return "The mail server could not be reached, or did not answer in time."
        case ValueError():
            return "This address cannot be written in a message."
    return "The mail server lacks what is needed: STARTTLS, a way to sign in, or SMTPUTF8."
