"""The tools that only a space has."""

from collections import Counter

from pydantic import Field

from coedit.mcp.api import Api
from coedit.mcp.reading import quoted
from coedit.mcp.tool import Key, SpacePath, Tool, keyed
from coedit_collab.records import Json

_MOST_ENTRIES = 200
_MOST_LINKS = 40
_PATH = 2000  # characters, which clips none


class _OnSpace(Tool):
    link: str | None = Field(
        None,
        description="The space's link, with its token. "
        "Leave it out only if this connection was set up for one space.",
    )


class List(_OnSpace):
    """Lists a space's documents and files by path, with how many open marks each has."""

    read_only = True
    folder: SpacePath | None = Field(None, description="Lists only what is in it.")
    with_marks: bool = Field(False, description="Lists only documents that have open marks.")
    skip: int = Field(0, ge=0, description="Leaves out this many lines, to go on.")

    async def run(self, api: Api) -> str:
        tree = await api.space(self.link).get(
            "/tree", **({"path": self.folder} if self.folder else {})
        )
        entries = [each for each in tree["entries"] if each.get("openMarks") or not self.with_marks]
        if len(entries) <= _MOST_ENTRIES or self.with_marks:
            lines = [_entry_line(each) for each in entries]
        else:
            lines = _folded(entries, self.folder.count("/") + 1 if self.folder else 0)
        shown = lines[self.skip : (end := self.skip + _MOST_ENTRIES)]
        if len(lines) > end:
            shown.append(f"{len(lines) - end:,} more follow. For those, list with skip={end}.")
        documents = sum("slug" in each for each in entries)
        first = (
            f"{quoted(tree['name'])}: {documents:,} documents and {len(entries) - documents:,} "
            f"files{' match' * bool(self.folder or self.with_marks)}. "
            f"Event cursor: {tree['eventCursor']}."
        )
        return "\n".join([first, *shown])


def _entry_line(entry: Json) -> str:
    path = quoted(entry["path"], _PATH)
    if "slug" not in entry:
        return f"- {path}: a file of {entry['size']:,} bytes"
    marks = f", open marks: {entry['openMarks']}" if entry.get("openMarks") else ""
    return f"- {path}: {quoted(entry['title'] or '', 100)}{marks}"


def _folded(entries: list[Json], depth: int) -> list[str]:
    """Each folder at that depth is one line."""
    sizes: Counter[str] = Counter()
    marks: Counter[str] = Counter()
    lines = []
    for entry in entries:
        if len(names := entry["path"].split("/")) > depth + 1:
            sizes[folder := "/".join(names[: depth + 1])] += 1
            marks[folder] += entry.get("openMarks", 0)
        else:
            lines.append(_entry_line(entry))
    folders = (
        f"- {quoted(folder, _PATH)}: a folder of {size:,}, to list as `folder`"
        + f", open marks: {marks[folder]}" * bool(marks[folder])
        for folder, size in sizes.items()
    )
    return [*folders, *lines]


class Search(_OnSpace):
    """Finds the documents of a space that have all the words, in their text, title or comments."""

    read_only = True
    query: str = Field(max_length=1000, description="Plain words. Case and accents do not count.")
    limit: int = Field(20, ge=1, le=100)

    async def run(self, api: Api) -> str:
        found = await api.space(self.link).get("/search", q=self.query, limit=str(self.limit))
        lines = [
            f"- {quoted(each['path'], _PATH)}, line {each['line']}: {quoted(each['snippet'])}"
            + f" (in the thread {each.get('markId')})" * ("markId" in each)
            for each in found["results"]
        ]
        lines = ["Best first:", *lines] if lines else ["No document has all those words."]
        lines += ["More documents match."] * found["more"]
        if found["indexing"]:
            lines.append(f"{found['indexing']:,} documents are not indexed yet. Search again soon.")
        return "\n".join(lines)


class Move(_OnSpace):
    """Moves or renames a document, a file or a folder in a space. Comments and history go along."""

    destructive = True
    path: SpacePath
    to: SpacePath = Field(description="The whole new path, and not the folder to put it in.")
    mend_links: bool = Field(True, description="Edits the links that the move would break.")
    key: Key = None

    async def run(self, api: Api) -> str:
        body = {"from": self.path, "to": self.to, "mendLinks": self.mend_links, "by": self.by}
        with keyed(self.key) as key:
            moved = await api.space(self.link).post("/move", body, key)
        links = moved.get("links", [])
        lines = [f"Moved to {quoted(moved['to'], _PATH)}.", *map(_link_line, links[:_MOST_LINKS])]
        if len(links) > _MOST_LINKS:
            lines.append(f"And {len(links) - _MOST_LINKS:,} more links.")
        if unchecked := moved.get("unchecked"):
            lines.append(f"{len(unchecked):,} documents that you may not read were not checked.")
        return "\n".join(lines)


def _link_line(link: Json) -> str:
    where = f"{quoted(link['path'], _PATH)}, line {link['line']}"
    if link.get("mended"):
        return f"- Mended in {where}: {quoted(link['before'])} is now {quoted(link['after'])}"
    cure = f" should be {quoted(link['after'])}" if link["after"] else ""
    cause = f" ({link['error']})" if "error" in link else ""
    return f"- Broken in {where}: {quoted(link['before'])}{cure}{cause}"
