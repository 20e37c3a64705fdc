"""The numbers a hub runs by."""

from dataclasses import dataclass, field

from coedit_engine.limits import Limits


@dataclass(frozen=True, slots=True)
class Config:
    limits: Limits = field(default_factory=Limits)
    lease_seconds: float = 5
    session_seconds: float = 300
    idle_seconds: float = 60  # until a room with no connections unloads
    pause_seconds: float = 2  # of quiet after typing, until `document.edited`
    version_seconds: float = 60  # of quiet after an edit, until an automatic version
    stream_seconds: float = 60  # of quiet, until a stream closes by itself
    idempotency_seconds: float = 24 * 3600
    accounts: bool = False
    mails: bool = False  # notices go by mail too
