"""What runs beside the hub to deliver notices."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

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
        self.dispatcher = Dispatcher(hub, channels)


def notices_of(runtime: Runtime) -> Notices:
    notices: Notices = runtime.services["notices"]
    return notices


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    notices = runtime.services["notices"] = Notices(runtime)
    async with notices.dispatcher.running():
        yield
