"""How large things may be. A refusal names the field here that was passed."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    max_document_bytes: int = 10 * 1024 * 1024
    max_request_bytes: int = 16 * 1024 * 1024
    max_batch_ops: int = 500
    max_open_marks: int = 10_000
    max_comment_bytes: int = 64 * 1024
    max_replies: int = 1_000  # in one thread
    max_marks_bytes: int = 32 * 1024 * 1024  # all of a document's comments and suggestions
    max_connections: int = 1_000
    max_attachment_bytes: int = 25 * 1024 * 1024
    max_attachments: int = 2_000  # of one document
    max_attached_bytes: int = 1024 * 1024 * 1024  # all of a document's files
