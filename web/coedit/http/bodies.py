"""Reads request bodies within their limits, and names the field when one is wrong."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic.alias_generators import to_camel
from starlette.requests import ClientDisconnect, Request

from coedit_collab.records import Json
from coedit_engine.errors import InvalidRequest, TooLarge
from coedit_engine.ops import first_fault, storable

_MAX_JSON_VALUES = 200_000
_MAX_JSON_DEPTH = 32
_BODY_SECONDS = 300


def _one_line(text: str) -> str:
    return " ".join(storable(text).split())


Name = Annotated[str, StringConstraints(max_length=200), AfterValidator(_one_line)]
Title = Annotated[str, StringConstraints(max_length=500), AfterValidator(_one_line)]


class Body(BaseModel):
    """A request's fields, in camel case. Unknown ones are ignored unless a model forbids them."""

    model_config = ConfigDict(alias_generator=to_camel, strict=True, frozen=True)


class RawBytes(BaseModel):
    """Stands for a body that is a file's bytes, of any type."""


Model = TypeVar("Model", bound=BaseModel)


def may_be_large(request: Request) -> bool:
    headers = request.headers
    return len(headers.get("content-length", "")) > 5 or "transfer-encoding" in headers


def declared_size(request: Request) -> int:
    """0 if it declares none."""
    declared = request.headers.get("content-length", "")
    return int(declared[:19]) if declared.isdecimal() else 0


async def read_body(request: Request, limit: int, is_file: bool = False) -> bytes:
    """A file may take as long as it needs on a slow link, as long as it keeps coming."""
    named = (
        ("The file", "max_attachment_bytes") if is_file else ("The request", "max_request_bytes")
    )
    parts: list[bytes] = []
    await receive_body(request, TooLarge(*named, limit), parts.append, is_file)
    return b"".join(parts)


async def receive_body(
    request: Request, too_large: TooLarge, keep: Callable[[bytes], object], is_file: bool
) -> None:
    limit, declared = too_large.facts["maximum"], declared_size(request)
    if declared > limit:
        raise too_large
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise InvalidRequest("Send the body uncompressed, with no `Content-Encoding`.")
    size = 0
    try:
        async with asyncio.timeout(_BODY_SECONDS) as deadline:
            async for part in request.stream():
                size += len(part)
                if size > limit:
                    raise too_large
                keep(part)
                if is_file:
                    deadline.reschedule(asyncio.get_running_loop().time() + _BODY_SECONDS)
    except TimeoutError:
        late = "No more of the file came" if is_file else "The whole body did not come"
        raise InvalidRequest(f"{late} within {_BODY_SECONDS} s.") from None
    except ClientDisconnect:
        raise InvalidRequest("The connection ended before the whole body had come.") from None
    dropped = "upgrade" in request.headers and "transfer-encoding" in request.headers and not size
    if dropped or size < declared:
        raise InvalidRequest(
            "The body is shorter than the request declares. Some servers drop the body of a "
            "request that has `Upgrade: h2c`, so try plain HTTP/1.1."
        )


def parse_json(raw: bytes) -> Json:
    """No body at all counts as an empty object."""
    if len(raw) > _MAX_JSON_VALUES and _count_values(raw) > _MAX_JSON_VALUES:
        raise TooLarge("The number of values in the JSON", "max_json_values", _MAX_JSON_VALUES)
    too_deep = TooLarge("The nesting of the JSON", "max_json_depth", _MAX_JSON_DEPTH)
    try:
        body = json.loads(raw.decode("utf-8-sig")) if raw else {}
    except RecursionError:
        raise too_deep from None
    except UnicodeDecodeError:
        raise InvalidRequest("The body's encoding is not UTF-8.") from None
    except ValueError as error:
        raise InvalidRequest(f"The body is not valid JSON: {error}.") from None
    if not isinstance(body, dict):
        raise InvalidRequest("The body must be a JSON object.")
    if _is_too_deep(body):
        raise too_deep
    return body


def _is_too_deep(body: Json) -> bool:
    level: list[Any] = [body]
    for _ in range(_MAX_JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True


def _count_values(raw: bytes) -> int:
    """Roughly, and without building them: millions of tiny values would fill the memory."""
    rough = _count_marks(raw)
    if rough <= _MAX_JSON_VALUES:
        return rough
    plain = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    strings = plain.count(b'"') // 2
    if strings > _MAX_JSON_VALUES:
        return strings
    return _count_marks(b"".join(plain.split(b'"')[::2]))


def _count_marks(raw: bytes) -> int:
    return raw.count(b",") + raw.count(b"[") + raw.count(b"{")


def validate(model: type[Model], fields: Mapping[str, Any], strict: bool | None = None) -> Model:
    try:
        return model.model_validate(fields, strict=strict)
    except ValidationError as error:
        path, problem = first_fault(error, {"extra_forbidden": "is not a known field"})
    field = ".".join(path)
    raise InvalidRequest(f"`{field}` {problem}." if field else f"{problem}.", field=field)
