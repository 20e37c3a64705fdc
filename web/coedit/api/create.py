"""Creating a document, from JSON or from a file's own bytes."""

import asyncio
from email.message import Message
from typing import Literal

from pydantic import Field

from coedit.http.bodies import Body, Name, Title, validate
from coedit.http.endpoint import Call, Routes, address_of, refuse_stray_dry_run
from coedit.http.origins import check_origin
from coedit.replies.documents import Created
from coedit_collab.actions.creation import NewDocument, create_document, creator
from coedit_collab.actions.replacement import check_size
from coedit_collab.auth.credentials import ACCOUNT_PREFIX, new_id
from coedit_collab.auth.rights import author_of
from coedit_collab.document.views import iso_time
from coedit_collab.principals.identity import account_of, refuse_known_account
from coedit_collab.records import Idempotency, Json, Link, now_ms
from coedit_engine.errors import InvalidRequest, Refusal
from coedit_engine.limits import Limits
from coedit_engine.markdown import front_matter
from coedit_engine.markdown.blocks import Block, split_blocks
from coedit_engine.markdown.critic import import_critic
from coedit_engine.markdown.tags import markup
from coedit_engine.marks import Author, AuthorKind, Mark
from coedit_engine.text.files import adopt_text, decode_file
from coedit_engine.text.spans import Span

routes = Routes()
Placed = list[tuple[Mark, Span | None]]
_FILE_TYPES = ("text/markdown", "text/x-markdown", "text/plain", "application/octet-stream")


class MissingMarkdown(InvalidRequest):
    code = "MISSING_MARKDOWN"


class CreateOptions(Body):
    """With a raw `text/markdown` body, these go in the query."""

    title: Title | None = None
    role: Literal["viewer", "commenter", "editor"] = Field(
        "editor", description="Of `accessToken`."
    )
    access_kind: AuthorKind = Field(
        "human", description="Of `accessToken`. With `agent`, the text is credited to that link."
    )
    by: Name | None = None
    format: Literal["markdown", "critic"] = Field(
        "markdown", description="`critic` turns CriticMarkup into suggestions and comments."
    )


class Create(CreateOptions):
    markdown: str | None = None

    def given(self) -> str | None:
        return self.markdown

    async def placed(self, text: str, author: Author, limits: Limits) -> Placed:
        """The marks that the body lists beside its text."""
        return []


@routes.add("POST", "/documents", body=Create, query=CreateOptions, reply=Created)
async def create(call: Call, model: type[Create] = Create) -> Json:
    """Creates a document, with an owner link and a link to share."""
    try:
        account = await admit_creator(call, "document")
        new = await read_request(call, model, account)
        created = await create_document(call.hub, new, await creation_key(call, account), account)
    except Refusal as refusal:
        call.hub.journal.log_refusal_without_document(refusal, "document.create", call.claim)
        raise
    url = f"{call.base_url}/d/{created.slug}"
    return {
        "slug": created.slug,
        "docId": created.doc_id,
        "title": new.title,
        "revision": 1,
        "shareUrl": url,
        "tokenUrl": f"{url}?token={created.access_token}",
        "ownerSecret": created.owner_token,
        "accessToken": created.access_token,
        "accessRole": new.role,
        "shareState": "ACTIVE",
        "createdAt": iso_time(created.created_at),
    }


async def admit_creator(call: Call, what: str) -> Link | None:
    """Returns the caller's account, if it has one. That needs no API key."""
    settings, token = call.runtime.settings, call.token or ""
    if settings.accounts and token.startswith(ACCOUNT_PREFIX) and token != settings.api_key:
        account = await account_of(call.hub, token)
        call.runtime.creation_rate.spend(address_of(call.request))
        return account
    await refuse_known_account(call.hub, token)
    if not settings.api_key:
        check_origin(call.request.headers, settings, f"create {what}s")
    key = call.request.headers.get("x-api-key") or call.token
    call.runtime.admit_creator(address_of(call.request), key, what)
    return None


async def creation_key(call: Call, account: Link | None) -> Idempotency | None:
    """There is no link yet to keep two callers' keys apart, so their names do."""
    given = await call.idempotency()
    caller = f"\n{account.id}" if account else call.agent_header() or ""
    return given and given._replace(key=f"{caller}\n{given.key}")


def _content_type(call: Call) -> Message:
    content_type = Message()
    content_type["content-type"] = call.request.headers.get("content-type", "application/json")
    return content_type


def is_file(call: Call) -> bool:
    return _content_type(call).get_content_type() in _FILE_TYPES


async def read_request(
    call: Call, model: type[Create], link: Link | None = None, untitled: str = "Untitled"
) -> NewDocument:
    """The text is credited to the link if there is one, and otherwise to the one to be made."""
    options = call.query(CreateOptions)
    refuse_stray_dry_run(call.request.query_params)
    if is_file(call):
        text, file_format = decode_file(await call.raw(), _content_type(call).get_content_charset())
    else:
        refuse_stray_dry_run(await call.json())
        options = validate(model, options.model_dump(by_alias=True) | await call.json())
        if (markdown := options.given()) is None:
            message = '`markdown` is missing. Send "" for an empty one.'
            raise MissingMarkdown(message, field="markdown")
        text, file_format = adopt_text(markdown)
    limits = call.hub.config.limits
    check_size(text, limits)
    claim = options.by or call.claim
    author = author_of(link, claim) if link else creator(options.access_kind, claim)
    placed: Placed = []
    if options.format == "critic":
        text, placed = await asyncio.to_thread(
            import_critic, text, author, now_ms(), new_id, limits
        )
    if isinstance(options, Create):
        placed += await options.placed(text, author, limits)
    title = options.title or default_title(text, untitled)
    return NewDocument(
        text,
        file_format,
        title,
        author.by,
        author.kind,
        options.role,
        placed,
        access_kind=options.access_kind,
    )


def default_title(text: str, untitled: str = "Untitled") -> str:
    """The front matter's title, or else what the first top-level heading shows."""
    if title := front_matter.title(text):
        return title
    _, end = front_matter.extent(text) or (0, 0)
    start = text[: end + 4000]
    headings = (_heading(block, start) for block in split_blocks(start))
    return next(filter(None, headings), untitled)


def _heading(block: Block, text: str) -> str:
    """What a top-level heading shows, be it of markdown or of HTML."""
    if block.level == 1:
        return block.preview(text)
    tags = markup(block.source(text)) if block.type == "html" else ()
    edges = [start for start, _, name in tags if name == "h1"]
    if not edges:
        return ""
    end = block.start + edges[1] if edges[1:] else block.end
    return block._replace(start=block.start + edges[0], end=end).preview(text)
