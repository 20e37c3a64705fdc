"""What runs beside the hub to deliver notices."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote, urlsplit

from coedit.hosts import is_loopback
from coedit.http.runtime import Runtime
from coedit_collab.notices.dispatch import Channel, Dispatcher
from coedit_collab.notices.guard import Guard
from coedit_collab.notices.posting import Poster
from coedit_collab.notices.relay import Relay


class Notices:
    def __init__(self, runtime: Runtime) -> None:
        hub, settings = runtime.hub, runtime.settings
        self.poster = Poster(Guard(settings.allowed_networks))
        self.relay = Relay(hub, self.poster, settings.public_url)
        channels: list[Channel] = [self.relay]
        if settings.accounts and settings.smtp_url:
            channels.append(_mail(runtime, settings.smtp_url))
        self.dispatcher = Dispatcher(hub, channels)


def _mail(runtime: Runtime, url: str) -> Channel:
    """The imports are late because they slow the start."""
    from coedit_collab.notices.letters import Letterhead
    from coedit_collab.notices.mail import Mail, MailServer

    settings, parts = runtime.settings, urlsplit(url)
    host, use_tls = parts.hostname or "", parts.scheme == "smtps"
    user = unquote(parts.username) if parts.username else None
    # A password never crosses a network in the clear.
    start_tls = False if use_tls or is_loopback(host) else True if user else None
    port = parts.port or (465 if use_tls else 587 if user else 25)
    server = MailServer(host, port, user, unquote(parts.password or ""), use_tls, start_tls)
    head = Letterhead(settings.mail_from or "", settings.public_url)
    return Mail(runtime.hub, server, head, settings.mail_delay_seconds)


def notices_of(runtime: Runtime) -> Notices:
    notices: Notices = runtime.services["notices"]
    return notices


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    notices = runtime.services["notices"] = Notices(runtime)
    async with notices.dispatcher.running():
        yield
