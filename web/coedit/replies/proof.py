"""What Proof's clients get: our own replies with more fields, and those of their own routes."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.access import SessionGranted
from coedit.replies.common import ShareState, Success, Written
from coedit.replies.documents import Blocks, Created, Readiness, SharedDocument, Snapshot, State
from coedit.replies.events import Announced
from coedit.replies.marks import Mark, UnanchoredMark
from coedit.replies.ops import Applied, Planned
from coedit.replies.service import AgentCard


class NextCall(TypedDict):
    method: str
    href: str


class NextCalls(TypedDict, total=False):
    """Those that the caller's role can use."""

    view: str
    web: str
    tokenUrl: str
    docs: str
    state: str
    snapshot: str
    events: str
    read: str
    create: NextCall
    presence: NextCall
    ops: NextCall
    edit: NextCall
    editV2: NextCall
    editV3: NextCall
    title: NextCall
    delete: NextCall
    bridge: dict[str, str | NextCall]


class AgentAddresses(TypedDict, total=False):
    docs: str
    createApi: str
    stateApi: str
    presenceApi: str
    eventsApi: str
    opsApi: str
    editApi: str
    titleApi: str
    mcp: str
    bridgeApi: dict[str, str]
    auth: dict[str, str]


class _Guided(TypedDict):
    _links: NextCalls
    agent: AgentAddresses


class MutationBase(TypedDict):
    token: str


class MutationContract(TypedDict):
    mutationStage: str
    idempotencyRequired: bool
    preconditionMode: str
    supportedPreconditions: list[str]


class ProofCreated(Created, _Guided):
    url: str
    viewPath: str
    tokenPath: str
    viewUrl: str
    active: bool
    snapshotUrl: None


class ProofState(State, _Guided):
    active: bool
    viewers: int
    content: str
    mutationBase: MutationBase
    contract: MutationContract


class ProofSharedDocument(SharedDocument, _Guided):
    pass


class _Based(TypedDict):
    mutationBase: MutationBase
    _links: NextCalls


class ProofSnapshot(Snapshot, _Based):
    pass


class ProofAnnounced(Announced):
    collabApplied: bool


class Disconnected(ProofAnnounced):
    disconnected: bool
    agentId: str


class WaysIn(TypedDict):
    methods: list[str]
    api_key_header: str
    no_auth_allowed: bool
    shared_link: dict[str, str]


class ProofAgentCard(AgentCard):
    api_base: str
    skill_url: str
    setup_url: str
    capabilities: list[str]
    auth: WaysIn
    quickstart: dict[str, str]


class ProofApplied(Applied):
    shareState: ShareState
    content: NotRequired[str]
    connectedClients: NotRequired[int]


class Updated(Written):
    shareState: ShareState
    snapshotUrl: None


class DocumentInfo(Success):
    title: str
    shareState: ShareState


class OpenedDocument(TypedDict):
    slug: str
    docId: str
    title: str
    markdown: str
    marks: dict[str, Mark]
    shareState: ShareState
    active: bool
    createdAt: str
    updatedAt: str
    viewers: int


class WebAddresses(TypedDict):
    webUrl: str
    snapshotUrl: None


class OpenContext(SessionGranted):
    doc: OpenedDocument
    links: WebAddresses


# The edit routes


class Confirmation(TypedDict):
    status: Literal["confirmed"]


class _Confirmed(Planned):
    slug: str
    collabApplied: bool
    collab: Confirmation


class TextEdited(_Confirmed):
    presenceApplied: bool


class NextSnapshot(Blocks, _Based):
    mutationReady: bool


class BlocksEdited(_Confirmed):
    snapshot: NotRequired[NextSnapshot]


class V3Thread(UnanchoredMark):
    body: str


class V3Document(Success, Readiness):
    ok: Literal[True]
    revision: int
    title: str
    markdown: str
    comments: list[V3Thread]
    suggestions: list[UnanchoredMark]


class V3Edited(Planned):
    ok: Literal[True]
    title: NotRequired[str]
    markdown: NotRequired[str]
    comments: NotRequired[list[V3Thread]]
    suggestions: NotRequired[list[UnanchoredMark]]


# The bridge


class _Served(TypedDict):
    execution: Literal["server"]


class BridgeState(ProofState, _Served):
    pass


class BridgeMarks(Success, _Served):
    marks: dict[str, Mark]
    revision: int


class BridgeAnnounced(ProofAnnounced, _Served):
    pass


class BridgeApplied(ProofApplied, _Served):
    pass
