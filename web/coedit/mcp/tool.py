"""What all tools have in common."""

import secrets
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, ClassVar, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from coedit.errors import Refused
from coedit.mcp.api import Api


def _from_top(path: str) -> str:
    return path.removeprefix("./").strip("/")


SpacePath = Annotated[str, Field(max_length=2000), AfterValidator(_from_top)]
Key = Annotated[
    str | None,
    Field(
        pattern=r"^[!-~]{1,200}$",
        description="Any new id. If a call's answer is lost, repeating it with this key is safe.",
    ),
]


@contextmanager
def keyed(given: str | None) -> Iterator[str]:
    """The key for a write. If the write may have landed, its refusal tells the key."""
    key = given or secrets.token_hex(16)
    try:
        yield key
    except Refused as refused:
        if refused.may_have_landed:
            said = refused.body["error"].partition(" Retry only")[0]
            advice = f"Retry only with the same arguments, and `key` set to {key}"
            raise Refused(refused.body | {"error": f"{said} {advice}"}) from None
        raise


class Picture(NamedTuple):
    data: bytes
    type: str


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    read_only: ClassVar[bool] = False
    destructive: ClassVar[bool] = False

    name: str = Field(
        "agent",
        min_length=1,
        max_length=100,
        description="Your name, for people. Agents that share a link "
        "need different names to hear each other.",
    )

    @property
    def by(self) -> str:
        return self.name if ":" in self.name else f"ai:{self.name}"

    @abstractmethod
    async def run(self, api: Api) -> str | Picture: ...
