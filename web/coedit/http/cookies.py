"""The cookie of a signed-in browser, and the rule that makes it useless to other sites."""

from urllib.parse import SplitResult, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from coedit.settings import Settings
from coedit_engine.errors import Forbidden

SESSION = "coedit"


class OtherSite(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            "A cookie works only from this server's own pages, and this request has neither their "
            "`Origin` nor `Sec-Fetch-Site: same-origin`. A program sends a token instead, as "
            "`Authorization: Bearer TOKEN`.",
            cause="other-site",
        )


class Cookies:
    """Those of one request."""

    def __init__(self, connection: HTTPConnection, settings: Settings, prefix: str) -> None:
        self._connection, self._settings, self._prefix = connection, settings, prefix

    @property
    def _public(self) -> SplitResult:
        return urlsplit(self._settings.public_url or "")

    @property
    def _path(self) -> str:
        return (self._public.path if self._settings.public_url else self._prefix) or "/"

    @property
    def _secure(self) -> bool:
        return bool({self._public.scheme, self._connection.scope.get("scheme")} & {"https", "wss"})

    @property
    def has_session(self) -> bool:
        return self._settings.accounts and self.get() is not None

    def _named(self, name: str) -> str:
        """A browser lets no neighbouring host set a `__Host-` cookie, and no plain HTTP either."""
        if not self._secure:
            return name
        return f"__Host-{name}" if self._path == "/" else f"__Secure-{name}"

    def get(self, name: str = SESSION) -> str | None:
        """Whoever caused the request. See `credential`."""
        return self._connection.cookies.get(self._named(name)) or None

    def set(self, reply: Response, value: str, seconds: int, name: str = SESSION) -> None:
        reply.set_cookie(
            self._named(name), value, seconds, path=self._path, secure=self._secure, httponly=True
        )

    def clear(self, reply: Response, name: str = SESSION) -> None:
        self.set(reply, "", 0, name)

    def credential(self) -> str | None:
        """The session's, if this request may use it."""
        cookie, headers = self.get() if self.has_session else None, self._connection.headers
        if cookie is None or self._is_from_our_page():
            return cookie
        if self._connection.scope.get("method") not in ("GET", "HEAD") or "origin" in headers:
            return None
        # Another site may link to ours, but not load from it.
        is_foreign = headers.get("sec-fetch-site") in ("same-site", "cross-site")
        return None if is_foreign and headers.get("sec-fetch-dest") != "document" else cookie

    def _is_from_our_page(self) -> bool:
        headers, public = self._connection.headers, self._public
        if site := headers.get("sec-fetch-site"):
            return site == "same-origin"
        # A proxy that we do not trust may hide that the browser uses HTTPS, but not the reverse.
        schemes = ["https"] if self._secure else ["http", "https"]
        ours = [f"{scheme}://{headers.get('host')}" for scheme in schemes]
        ours += [f"{public.scheme}://{public.netloc}"] if public.netloc else []
        return headers.get("origin", "").lower() in map(str.lower, ours)
