"""What many replies have in common."""

from typing import Any, Literal

# Before Python 3.12, pydantic can describe only this one, and not that of `typing`.
from typing_extensions import TypedDict

Json = dict[str, Any]
Role = Literal["viewer", "commenter", "editor", "owner"]
AuthorKind = Literal["human", "agent"]


class Success(TypedDict):
    """It is done."""

    success: Literal[True]
