"""Refusals as a client meets them. Each holds the body that the server sent."""

from typing import ClassVar

from coedit.client.replies import Json


class Refused(Exception):
    """Any refusal. A code that callers tell apart has a class of its own."""

    codes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, body: Json) -> None:
        super().__init__(f"{body['code']}: {body['error']}")
        self.body = body

    @property
    def code(self) -> str:
        return str(self.body["code"])

    @property
    def message(self) -> str:
        return str(self.body["error"])

    @property
    def may_pass(self) -> bool:
        """The same request, under the same key, may succeed later."""
        return bool(self.body.get("retryable")) or self.code == "OUTCOME_UNKNOWN"

    @property
    def may_have_landed(self) -> bool:
        """An `INTERNAL` says so only in its words."""
        unsure = self.code in ("OUTCOME_UNKNOWN", "INTERNAL", "SERVER_UNREACHABLE")
        return unsure and "may have landed" in self.message


class Unauthorized(Refused):
    codes = ("UNAUTHORIZED",)


class Forbidden(Refused):
    codes = ("FORBIDDEN", "POLICY_DENIED", "IN_TRASH")


class NotFound(Refused):
    codes = ("NOT_FOUND", "GONE")


class PathTaken(Refused):
    codes = ("PATH_TAKEN",)


class TooLarge(Refused):
    codes = ("TOO_LARGE",)


class NoAnswer(Refused):
    """No coedit answered. `status` is that of whatever else did."""

    def __init__(self, server: str, cause: str, sent: bool, status: int | None = None) -> None:
        message = f"The server at {server} did not answer ({cause}). Check `--server`."
        message += " A write may have landed." if sent else ""
        passing = status in (None, 502, 503, 504)
        super().__init__({"code": "SERVER_UNREACHABLE", "error": message, "retryable": passing})
        self.sent, self.status = sent, status


def refusal(body: Json) -> Refused:
    kinds = (kind for kind in Refused.__subclasses__() if body["code"] in kind.codes)
    return next(kinds, Refused)(body)
