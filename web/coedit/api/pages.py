"""A share link: the editor for a browser, and the text or a pointer to the docs for the rest."""

from starlette.responses import Response

from coedit.api.state import readiness, standing
from coedit.http.assets import asset_reply, page_reply
from coedit.http.endpoint import Call, Routes
from coedit.http.replies import file_reply
from coedit.replies.documents import SharedDocument
from coedit_collab.records import Json

routes = Routes()


@routes.add("GET", "/", reply="text/html")
async def home(call: Call) -> Response:
    """The page that makes a new document, and lists an account's."""
    return page_reply(call.request, "home.html")


@routes.add("GET", "/sign-in", reply="text/html")
@routes.add("GET", "/join", reply="text/html")
@routes.add("GET", "/account", reply="text/html")
async def account_page(call: Call) -> Response:
    """The pages to sign in, to join by an invitation, and to change an account."""
    return page_reply(call.request, "account.html")


@routes.add("GET", "/static/{name:path}", reply="*/*")
async def static(call: Call) -> Response:
    """The pages' scripts and styles."""
    return await asset_reply(call.request, call.request.path_params["name"])


@routes.add("GET", "/d/{slug}", reply=(SharedDocument, "text/html", "text/markdown"))
async def share_link(call: Call) -> Json | Response:
    """The editor; with `Accept: text/markdown` the file, byte for byte; otherwise JSON."""
    accept = call.request.headers.get("accept", "")
    docs = f"{call.base_url}/agent-docs"
    help_header = {"Link": f'<{docs}>; rel="help"'}
    if "text/markdown" in accept:
        async with call.reading() as reading:
            text, file_format = reading.state.text, reading.state.file_format
        return file_reply(text, file_format, help_header)
    if "text/html" in accept:
        page = page_reply(call.request, "editor.html", call.runtime.settings.frame_ancestors)
        page.headers.update(help_header)
        return page
    async with call.reading() as reading:
        head = reading.state.head
        return {
            "hint": "This is a live document. `Accept: text/markdown` gives its text alone. "
            f"To comment, suggest or edit, read {docs}",
            "slug": head.slug,
            "title": head.title,
            "revision": head.revision,
            "eventCursor": head.last_event,
            "shareState": head.share_state,
            **standing(reading),
            **readiness(reading),
            "markdown": reading.state.text,
        }
