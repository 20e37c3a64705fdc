"""Replies about the server itself."""

from coedit.replies.common import Success


class AgentCard(Success):
    name: str
    description: str
    docs_url: str
    openapi_url: str
    mcp_url: str
