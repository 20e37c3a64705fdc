"""One signed request to a webhook, as Standard Webhooks has it."""

import asyncio
import hmac
import ssl
import time
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property

import httpx

from coedit_collab.notices.dispatch import Undelivered
from coedit_collab.notices.guard import Guard, OutOfBounds
from coedit_engine.errors import InvalidRequest

ANSWER_SECONDS = 15.0
_CONNECT_SECONDS = 5
_MOST_READ_BYTES = 64 * 1024


def signed_headers(key: bytes, message_id: str, body: bytes) -> dict[str, str]:
    stamp = str(int(time.time()))
    digest = hmac.digest(key, f"{message_id}.{stamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": stamp,
        "webhook-signature": f"v1,{b64encode(digest).decode()}",
    }


class Poster:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    async def check(self, url: str) -> None:
        """A name that is not known yet may be by the time it is needed, and is checked then."""
        try:
            parsed = httpx.URL(url)
            host = parsed.raw_host.decode()
            host.encode("idna")
            is_sound = parsed.scheme in ("http", "https") and 0 < (parsed.port or 80) < 65536
        except (httpx.InvalidURL, UnicodeError):
            is_sound, host = False, ""
        if not (is_sound and host):
            raise InvalidRequest("`url` must look like https://example.org/hook.", field="url")
        try:
            with suppress(OSError):
                async with asyncio.timeout(_CONNECT_SECONDS):
                    await self._guard.addresses(host)
        except OutOfBounds as error:
            raise InvalidRequest(
                f"A webhook cannot go to this `url`. {error}", field="url", cause="network"
            ) from None

    @asynccontextmanager
    async def line_to(self, url: str) -> AsyncIterator["Line"]:
        # A bare transport takes no proxy, follows no redirect and logs no address.
        parsed = httpx.URL(url)
        verify = self._certificates if parsed.scheme == "https" else False
        async with httpx.AsyncHTTPTransport(verify=verify) as transport:
            yield Line(self._guard, transport, parsed)


class Line:
    def __init__(self, guard: Guard, transport: httpx.AsyncHTTPTransport, url: httpx.URL) -> None:
        self._guard, self._transport, self._url = guard, transport, url
        self._addresses: list[str] = []

    async def post(self, key: bytes, message_id: str, body: bytes) -> None:
        """Raises `Undelivered`, with nothing of the answer but its status."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await self._send(signed_headers(key, message_id, body), body)
        except OutOfBounds as error:
            raise Undelivered(str(error)) from None
        except (TimeoutError, httpx.TimeoutException):
            raise Undelivered("It did not answer in time.") from None
        except httpx.ConnectError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise Undelivered("Its certificate is not trusted for that host.") from None
            raise Undelivered("No connection could be made to it.") from None
        except httpx.TransportError:
            raise Undelivered("It closed the connection, or did not answer in HTTP.") from None
        status = response.status_code
        if 300 <= status < 400:
            raise Undelivered(f"It answered {status}, and a redirect is never followed.", status)
        if not response.is_success:
            wait = response.headers.get("retry-after", "")
            seconds = int(wait) if wait.isascii() and wait.isdigit() and len(wait) < 9 else 0
            raise Undelivered(f"It answered {status}.", status, seconds)

    async def _send(self, headers: dict[str, str], body: bytes) -> httpx.Response:
        url, host = self._url, self._url.raw_host.decode()
        try:
            self._addresses = self._addresses or await self._guard.addresses(host)
        except OSError:
            raise Undelivered("Its host's name was not found.") from None
        headers |= {"host": url.netloc.decode(), "content-type": "application/json"}
        headers["user-agent"] = "coedit"
        if url.userinfo:
            basic = b64encode(f"{url.username}:{url.password}".encode()).decode()
            headers["authorization"] = f"Basic {basic}"
        extensions = {"sni_hostname": host, "timeout": {"connect": _CONNECT_SECONDS}}
        while True:
            pinned = url.copy_with(host=self._addresses[0])
            request = httpx.Request(
                "POST", pinned, headers=headers, content=body, extensions=extensions
            )
            try:
                return await _drained(await self._transport.handle_async_request(request))
            except (httpx.ConnectError, httpx.ConnectTimeout):
                del self._addresses[0]
                if not self._addresses:
                    raise


async def _drained(response: httpx.Response) -> httpx.Response:
    """The status is the answer. A short body is read only so that the connection can be kept."""
    try:
        with suppress(TimeoutError, httpx.TransportError):
            async with asyncio.timeout(1):
                async for _ in response.aiter_raw():
                    if response.num_bytes_downloaded > _MOST_READ_BYTES:
                        break
    finally:
        await response.aclose()
    return response
