"""What a refusal says. Which facts it has depends on its code."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import Candidate, Role, ShareState
from coedit.replies.marks import UnanchoredMark
from coedit.replies.proof import NextSnapshot, V3Thread
from coedit.replies.service import RpcError


class Conflict(TypedDict):
    base: str
    current: str
    proposed: str
    context: str


class Facts(TypedDict, total=False):
    # What was wrong with the request
    opIndex: int
    field: str
    target: str
    line: int
    candidates: list[Candidate]
    markId: str
    markStatus: str
    replyId: str
    changeId: str
    streamId: str
    offset: int
    path: str
    existing: str
    content: str
    # What has changed since the caller read
    reason: str
    conflicts: list[Conflict]
    latestRevision: int
    latestUpdatedAt: str
    retryWithState: str
    snapshot: NextSnapshot
    # Access
    role: Role
    requiredRole: Role
    rule: str
    revoked: bool
    shareState: ShareState
    # Limits and faults
    limit: str
    maximum: int
    retryAfterSeconds: int
    cause: str
    fault: str
    holder: str
    mutationBlockReason: Literal["projection", "live_authority"]
    lastGoodRevision: int


class Problem(Facts):
    code: str
    error: str
    current: NotRequired[str]


class Refusal(Problem):
    """A refused batch lists all its `problems`."""

    success: Literal[False]
    retryable: bool
    problems: NotRequired[list[Problem]]
    unchecked: NotRequired[int]


class V3Current(TypedDict, total=False):
    revision: int
    title: str
    markdown: str
    comments: list[V3Thread]
    suggestions: list[UnanchoredMark]


class V3Error(Facts):
    code: str
    message: str
    retryable: bool
    detail: NotRequired[str]
    current: NotRequired[V3Current | str]
    problems: NotRequired[list[Problem]]
    unchecked: NotRequired[int]


class V3Refusal(TypedDict):
    ok: Literal[False]
    error: V3Error


class RpcRefusal(TypedDict):
    jsonrpc: Literal["2.0"]
    id: None
    error: RpcError
