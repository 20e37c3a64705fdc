"""The message that tells a person of their notices. It is plain text."""

from collections.abc import Sequence
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, parseaddr
from hashlib import sha256
from typing import NamedTuple

from coedit_collab.records import Notice, to_json
from coedit_collab.store.notices import Shown
from coedit_engine.marks import shown_name
from coedit_engine.text.lines import shortened

_DEEDS = {"mention": "mentioned you in", "reply": "replied in", "review": "asked you to review"}


class Letterhead(NamedTuple):
    sender: str  # an address, with or without a name
    base_url: str | None

    @property
    def domain(self) -> str:
        return parseaddr(self.sender)[1].rpartition("@")[2]


def letter(head: Letterhead, address: str, notices: Sequence[Shown], total: int) -> EmailMessage:
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    user, _, domain = address.rpartition("@")
    message["From"], message["To"] = head.sender, Address(username=user, domain=domain)
    # A mail reader would decode `=?…?=` in a name or a title, into line breaks too.
    subject = _headline(notices[0]).replace("=?", "= ?")
    message["Subject"] = subject + (f", and {total - 1} more" if total > 1 else "")
    message["Date"] = formatdate(usegmt=True)
    told = to_json([(each.account, each.slug, each.event) for _, each in notices])
    message["Message-ID"] = f"<{sha256(told.encode()).hexdigest()[:32]}@{head.domain}>"
    message["Auto-Submitted"] = "auto-generated"
    parts = [_paragraph(head, each) for each in notices]
    if total > len(notices):
        parts.append(f"Your inbox has {total - len(notices)} more.")
    settings = f": {head.base_url}/account" if head.base_url else "."
    parts.append(f"-- \nYou can turn this mail off in your coedit account{settings}")
    message.set_content("\n\n".join(parts) + "\n")
    return message


def _headline(shown: Shown) -> str:
    title, notice = shown
    deed = "reviewed" if notice.type == "reply" and not notice.mark else _DEEDS[notice.type]
    actor = _one_line(shown_name(notice.actor)) + " (agent)" * (notice.actor_kind == "agent")
    return f"{actor} {deed} “{_one_line(title) or 'Untitled'}”"


def _one_line(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return shortened(" ".join(printable.split()), 100)


def _paragraph(head: Letterhead, shown: Shown) -> str:
    """Each line of what was said is quoted, so none can pass for the server's."""
    quoted = [f"> {line}" for line in shortened(shown.notice.text, 2000).splitlines()]
    link = [_link(head.base_url, shown.notice)] if head.base_url else []
    return "\n".join([_headline(shown), *quoted, *link])


def _link(base_url: str, notice: Notice) -> str:
    place = f"#:mark={notice.mark}" if notice.mark else "#:record"
    return f"{base_url}/d/{notice.slug}" + ("" if notice.type == "review" else place)
