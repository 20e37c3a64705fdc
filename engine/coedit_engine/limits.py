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
    max_open_streams: int = 100
    max_connections: int = 1_000
    max_attachment_bytes: int = 25 * 1024 * 1024
    max_attachments: int = 2_000  # of one document
    max_attached_bytes: int = 1024 * 1024 * 1024  # all of a document's files
    max_space_entries: int = 50_000  # the documents and files of one space, with its trash
    max_space_bytes: int = 10 * 1024 * 1024 * 1024  # all of a space's files
    max_import_bytes: int = 256 * 1024 * 1024  # a zip; what it unpacks to may be four times that
