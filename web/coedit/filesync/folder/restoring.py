"""After a backup that is older than the folder is restored, the space catches up with the disk.

The events tell which is older. If the first that the folder has not heard is the restore's, then
the backup has nothing that the folder lacks.
"""

import asyncio

from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.ledger import Entry
from coedit.filesync.folder.pairing import decode, shared_lines
from coedit.filesync.folder.state import Folder
from coedit.filesync.record import Record
from coedit.replies.events import Event

# Those that change the tree, the text or who may write it, and a person's arrival
EVENTS = (
    "entry,agent.edit,suggestion.accepted,suggestion.reopened,change.reverted,"
    "change.reopened,document.opened,document.edited,document.rewritten,document.restored,"
    "document.replaced,document.resumed,document.deleted"
)


def is_restore(event: Event) -> bool:
    return event["type"] == "document.replaced" and "restoredAs" in event["data"]


async def notice_restore(folder: Folder) -> None:
    """Call it before the ledger's cursor passes events that may be a restore's."""
    ledger, revisions = folder.ledger, dict[str, int]()
    async with folder.noticing:
        after = ledger.cursor
        while after is not None:
            events = (await folder.space.poll(after, EVENTS, wait=0))["events"]
            after = None
            for event in events:
                if not is_restore(event):
                    after = None
                    break
                revisions[event.get("slug") or ""] = event["data"]["restoredAs"]
                after = last = event["id"]
        if not revisions:
            return
        for slug, entry in ledger.entries.items():
            entry.restored_as = revisions.get(slug)
        ledger.cursor, ledger.is_ahead = last, True
        await folder.store()
        folder.say(
            "The space was restored from a backup that is older than this folder. "
            "The files stay as they are, and the space catches up with them."
        )


async def rewind_tree(folder: Folder, space: Catalogue) -> None:
    """Takes the restored tree for the last that both sides agreed on, so the disk's is news."""
    ledger = folder.ledger
    known = {sha256 for _, sha256 in ledger.departed} | {s.sha256 for s in ledger.files.values()}
    for path, file in space.files().items():
        if (shared := ledger.files.get(path)) is None:
            if file["sha256"] in known:
                with folder.trying(path, f"{path} is gone, but stays in the space"):
                    await space.delete(path)
        elif shared.sha256 != file["sha256"] and shared.stamp:
            shared.sha256, shared.stamp = file["sha256"], shared.stamp._replace(changed=0)
    for slug, entry in ledger.entries.items():
        entry.listed = space.documents[slug]["path"] if slug in space.documents else ""
        if entry.gone_at is not None and entry.restored_as is not None:
            entry.revision = entry.restored_as  # it has no edits that the file never got
    ledger.is_ahead = False
    await folder.store()


async def common_text(folder: Folder, entry: Entry, record: Record) -> str | None:
    """What a file and its document's new history both grew from. None if the file is to follow."""
    await notice_restore(folder)
    text = decode(folder, entry.path, await folder.space.document(record.slug).export())[0]
    if text == record.text:
        return text
    if entry.restored_as is None:
        return None
    listed = Catalogue(folder.space, await folder.space.tree()).documents.get(record.slug)
    if listed and listed.get("textRevision", 0) <= entry.restored_as:
        return text
    # It has been edited since, so neither side may delete anything of the other's.
    return await asyncio.to_thread(shared_lines, record.text, text)
