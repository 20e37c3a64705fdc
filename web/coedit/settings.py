"""Every setting. Each is also a variable: `port` is `COEDIT_PORT`."""

import re
from contextlib import suppress
from dataclasses import fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from coedit.hosts import is_loopback
from coedit_collab.config import Config
from coedit_collab.store.database import CannotOpen, Database
from coedit_collab.store.sqlite.database import SqliteDatabase
from coedit_engine.limits import Limits

_ADDRESS = r"[\w.+-]+@[A-Za-z0-9.-]+"
_SENDER = re.compile(rf"{_ADDRESS}|[^<>@,]*<{_ADDRESS}>")
_LIMITS, _CONFIG = Limits(), Config()
_ORIGIN = re.compile(r"(https?)://([a-z0-9_.-]+)(?::([0-9]{1,5}))?/?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="COEDIT_", env_ignore_empty=True, hide_input_in_errors=True, frozen=True
    )

    host: str = "127.0.0.1"
    port: int = Field(4000, ge=0, le=65535)
    data: Path = Path("coedit-data")
    database: str | None = Field(None, repr=False)
    public_url: str | None = None
    api_key: str | None = Field(None, repr=False)
    operator_token: str | None = Field(None, repr=False)
    allow_open_creation: bool = False
    frame_ancestors: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    webhook_networks: str = ""
    smtp_url: str | None = Field(None, repr=False)
    mail_from: str | None = Field(None, validate_default=True)
    mail_delay_seconds: float = Field(60, ge=0, le=24 * 3600)

    accounts: bool = False
    sign_in_days: float = Field(30, gt=0, le=400)  # a browser keeps no cookie for longer
    oidc_issuer: str | None = None
    oidc_client_id: str | None = Field(None, validate_default=True)
    oidc_client_secret: str | None = Field(None, repr=False)
    oidc_domains: str = ""

    max_document_bytes: PositiveInt = _LIMITS.max_document_bytes
    max_request_bytes: PositiveInt = _LIMITS.max_request_bytes
    max_batch_ops: PositiveInt = _LIMITS.max_batch_ops
    max_open_marks: PositiveInt = _LIMITS.max_open_marks
    max_comment_bytes: PositiveInt = _LIMITS.max_comment_bytes
    max_replies: PositiveInt = _LIMITS.max_replies
    max_marks_bytes: PositiveInt = _LIMITS.max_marks_bytes
    max_open_streams: PositiveInt = _LIMITS.max_open_streams
    max_connections: PositiveInt = _LIMITS.max_connections
    max_attachment_bytes: PositiveInt = _LIMITS.max_attachment_bytes
    max_attachments: PositiveInt = _LIMITS.max_attachments
    max_attached_bytes: PositiveInt = _LIMITS.max_attached_bytes
    max_space_entries: PositiveInt = _LIMITS.max_space_entries
    max_space_bytes: PositiveInt = _LIMITS.max_space_bytes
    max_import_bytes: PositiveInt = _LIMITS.max_import_bytes
    max_backlog_bytes: PositiveInt = 8 * 1024 * 1024

    # 0 turns a rate limit off.
    link_requests_per_minute: NonNegativeInt = 120_000
    creations_per_minute: NonNegativeInt = 12_000
    failed_auths_per_minute: NonNegativeInt = 600
    failed_sign_ins_per_minute: NonNegativeInt = 10

    lease_seconds: PositiveFloat = _CONFIG.lease_seconds
    session_seconds: PositiveFloat = _CONFIG.session_seconds
    idle_seconds: PositiveFloat = _CONFIG.idle_seconds
    version_seconds: PositiveFloat = _CONFIG.version_seconds
    stream_seconds: PositiveFloat = _CONFIG.stream_seconds
    idempotency_hours: PositiveFloat = _CONFIG.idempotency_seconds / 3600
    event_retention_days: PositiveFloat = 30
    audit_retention_days: PositiveFloat = 365

    @field_validator("smtp_url")
    @classmethod
    def _mail_server(cls, url: str | None) -> str | None:
        if url is None:
            return None
        with suppress(ValueError):  # whose words would quote a password
            parts = urlsplit(url)
            is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
            if parts.scheme in ("smtp", "smtps") and parts.hostname and parts.port != 0 and is_bare:
                return url
        raise ValueError("must look like smtp://USER:PASSWORD@HOST:587 or smtps://HOST")

    @field_validator("mail_from")
    @classmethod
    def _sender(cls, sender: str | None, info: ValidationInfo) -> str | None:
        if sender is None and not info.data.get("smtp_url"):
            return None
        if not (sender and sender.isprintable() and _SENDER.fullmatch(sender)):
            raise ValueError("mail needs a sender, such as `coedit <coedit@example.org>`")
        return sender

    @field_validator("webhook_networks")
    @classmethod
    def _networks(cls, listed: str) -> str:
        _read_networks(listed)
        return listed

    @property
    def allowed_networks(self) -> list[IPv4Network | IPv6Network]:
        return _read_networks(self.webhook_networks)

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
            raise ValueError("must look like https://docs.example.org or https://example.org/docs")
        return url.rstrip("/")

    @field_validator("oidc_issuer")
    @classmethod
    def _issuer(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "")
        is_local = parts.scheme == "http" and is_loopback(parts.hostname or "")
        if url is not None and not (is_local or (parts.scheme == "https" and parts.hostname)):
            raise ValueError("must look like https://login.example.org (http only on loopback)")
        return url

    @field_validator("oidc_client_id")
    @classmethod
    def _client_with_issuer(cls, client: str | None, others: ValidationInfo) -> str | None:
        if "oidc_issuer" in others.data and (client is None) != (not others.data["oidc_issuer"]):
            raise ValueError("must be set together with COEDIT_OIDC_ISSUER")
        return client

    @field_validator("oidc_domains")
    @classmethod
    def _domains(cls, domains: str) -> str:
        return " ".join(each.removeprefix("@") for each in domains.replace(",", " ").split())

    @field_validator("frame_ancestors")
    @classmethod
    def _origins(cls, listed: str) -> str:
        return " ".join(map(_origin, listed.lower().split()))

    @field_validator("database")
    @classmethod
    def _postgres_address(cls, url: str | None) -> str | None:
        if url is not None and not url.startswith(("postgresql://", "postgres://")):
            raise ValueError("must start with postgresql:// (for SQLite, give a folder as `data`)")
        return url


def _read_networks(listed: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each, strict=False) for each in listed.replace(",", " ").split()]


def _origin(given: str) -> str:
    """As a browser writes it, since the page compares it with the origin of each message."""
    if given.strip("'") == "self":
        return "'self'"
    if (found := _ORIGIN.fullmatch(given)) is None:
        raise ValueError(
            "must be origins such as https://app.example.org, or `self`, with spaces between. "
            "An origin has no path and no wildcard"
        )
    scheme, host, port = found.groups()
    is_usual = port is None or int(port) == {"http": 80, "https": 443}[scheme]
    return f"{scheme}://{host}" + ("" if is_usual else f":{int(port)}")


def hub_config(settings: Settings) -> Config:
    return Config(
        limits=Limits(**{field.name: getattr(settings, field.name) for field in fields(Limits)}),
        lease_seconds=settings.lease_seconds,
        session_seconds=settings.session_seconds,
        idle_seconds=settings.idle_seconds,
        version_seconds=settings.version_seconds,
        stream_seconds=settings.stream_seconds,
        mails=settings.smtp_url is not None,
        idempotency_seconds=settings.idempotency_hours * 3600,
        accounts=settings.accounts,
    )


def choose_database(settings: Settings) -> Database:
    """It is not open yet."""
    if settings.database is None:
        return SqliteDatabase(settings.data.expanduser())
    try:
        from coedit_collab.store.postgres.database import PostgresDatabase
    except ModuleNotFoundError as error:
        raise CannotOpen("PostgreSQL needs the extra: install `coedit[postgres]`.") from error
    return PostgresDatabase(settings.database, settings.lease_seconds)
