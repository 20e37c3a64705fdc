"""Deny rules for agent links."""

from pydantic import BaseModel, ConfigDict


class Rule(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    ops: list[str] | None = None
    section: str | None = None
    contains: str | None = None
    links: list[str] | None = None
