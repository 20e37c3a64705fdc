"""What Proof's editing routes share: their operations stand for ops of the one model."""

import re
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import ConfigDict, Field, model_validator

from coedit.api.ops import Write
from coedit.http.bodies import Body
from coedit.http.endpoint import Call
from coedit_engine.errors import InvalidRequest

Request = TypeVar("Request", bound=Write)
T = TypeVar("T")
Operations = Annotated[
    list[Annotated[T, Field(discriminator="op")]], Field(min_length=1, fail_fast=True)
]
_IN_OPERATIONS = re.compile(r"operations(?:\.([0-9]+)(?:\.[^.]+(\..+)?)?)?")


class Operation(Body):
    """A misspelt field could change the wrong text, so an unknown one is refused."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    one_of: ClassVar[tuple[str, ...]] = ()  # fields of which exactly one must be given

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.one_of and sum(getattr(self, name) is not None for name in self.one_of) != 1:
            raise ValueError("needs either `{}` or `{}`".format(*self.one_of))
        return self


async def read_request(call: Call, model: type[Request], kind: type[InvalidRequest]) -> Request:
    """A fault among the `operations` is raised as that kind, with its `opIndex`."""
    try:
        return await call.body(model)
    except InvalidRequest as refusal:
        found = _IN_OPERATIONS.fullmatch(refusal.facts.get("field", ""))
        if found is None:
            raise
        if found[1] is None:
            raise kind(refusal.message, **refusal.facts) from None
        field = f"operations.{found[1]}{found[2] or ''}"  # less the union's tag
        message = refusal.message.replace(found[0], field, 1)[:1000]
        raise kind(message, field=field, opIndex=int(found[1])) from None
