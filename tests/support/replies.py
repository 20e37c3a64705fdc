"""Holds every reply that a test gets from a server in its own process to its route's model."""

from functools import cache

import pytest
from pydantic import TypeAdapter, ValidationError

from coedit.http.endpoint import Call

_LARGEST_BYTES = 200_000
_adapter = cache(TypeAdapter)


def misfits(model, body):
    """A field that the model lacks is one too."""
    try:
        _adapter(model).validate_json(body, strict=True, extra="forbid")
    except ValidationError as error:
        return [
            f"{model.__name__}.{'.'.join(map(str, each['loc']))}: {each['msg']}, "
            f"given {each['input']!r:.80}"
            for each in error.errors()
        ]
    return []


def misfits_of_reply(endpoint, reply):
    headers = dict(getattr(reply, "raw_headers", ()))  # a stream has none until it is sent
    kind = headers.get(b"content-type", b"").decode().partition(";")[0]
    models = [each for each in endpoint.replies if not isinstance(each, str)]
    if kind == "application/json" and reply.status_code >= 400:
        return misfits(endpoint.refusal.model, reply.body)
    if not kind or reply.status_code != 200 or {kind, "*/*"} & {*endpoint.replies}:
        return []
    if kind != "application/json" or not models:
        return [f"its `reply=` does not declare {kind}"]
    if len(body := reply.body) > _LARGEST_BYTES:
        return []
    return min((misfits(model, body) for model in models), key=len)


@pytest.fixture(autouse=True)
def replies_fit_their_models(monkeypatch):
    found, answer = {}, Call.answer

    async def checked(call):
        reply, endpoint = await answer(call), call._endpoint
        for misfit in misfits_of_reply(endpoint, reply):
            found[f"{endpoint.method} {endpoint.path}: {misfit}"] = None
        return reply

    monkeypatch.setattr(Call, "answer", checked)
    yield found
    assert not found, "\n".join(["Mend the model in web/coedit/replies/:", *list(found)[:20]])
