"""Every HTTP route, and what runs beside the hub to serve them."""

from coedit import operators
from coedit.api import (
    access,
    attachments,
    changes,
    create,
    delivery,
    embedding,
    events,
    health,
    history,
    inbox,
    library,
    members,
    ops,
    pages,
    passes,
    record,
    snapshot,
    state,
    webhooks,
)
from coedit.api.accounts import directory, guessing, own, signing_in, single_sign_on
from coedit.api.proof import surface as proof
from coedit.api.spaces import files, finding, links, moving, space, tree
from coedit.discovery import routes as discovery
from coedit.mcp import route as mcp

DOCUMENT_PREFIXES = ("/documents/{slug}", *proof.DOCUMENT_PREFIXES)

_API = (
    ops,
    health,
    state,
    record,
    create,
    access,
    events,
    snapshot,
    history,
    attachments,
    pages,
    embedding,
    changes,
    space,
    tree,
    moving,
    finding,
    links,
    files,
    inbox,
    webhooks,
    signing_in,
    single_sign_on,
    own,
    directory,
    members,
    passes,
    library,
)
NATIVE = tuple(each for module in (*_API, mcp, discovery, operators) for each in module.routes)
ENDPOINTS = proof.extend(NATIVE)
# Each is entered once the hub has started, and left before it stops.
SERVICES = (
    operators.service,
    mcp.service,
    space.service,
    finding.service,
    delivery.service,
    guessing.service,
    single_sign_on.service,
)
