"""Reads a PostgreSQL address as libpq would.

The driver knows only some of libpq's parameters. It sends the others to the server at start-up,
which refuses them, as a pooler does any setting.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from coedit_collab.store.database import CannotOpen

BAD_ADDRESS = (
    "The database address is not valid. It looks like postgresql://USER:PASSWORD@HOST/NAME, "
    "with any @ / ? # or % in the password percent-encoded."
)
_FOR_THE_DRIVER = re.compile(
    "host|port|dbname|database|user|password|passfile|service|target_session_attrs|krbsrvname"
    "|gsslib|ssl(mode|cert|key|rootcert|crl|password|negotiation|_m(in|ax)_protocol_version)"
)
# These tune a client in ways that coedit settles for itself.
_PASSED_OVER = re.compile(
    "keepalives(_idle|_interval|_count)?|tcp_user_timeout|(fallback_)?application_name"
    "|client_encoding|sslcompression|sslsni|load_balance_hosts|gssdelegation|pgbouncer"
)
_OPTIONAL = ("disable", "allow", "prefer")
_DEMANDS = ("gssencmode", "sslcertmode", "require_auth", "requirepeer", "sslcrldir", "hostaddr")
_SETTING = re.compile(r"(?:^|\s)(?:-c\s*|--)([\w.-]+)=((?:\\.|[^\s\\])*)")


class Address(NamedTuple):
    url: str  # for the driver
    settings: dict[str, str]  # for the server, once connected
    connect_seconds: int | None
    system_roots: bool  # the server's certificate is checked against the system's authorities
    wants_channel_binding: bool


def read_address(url: str) -> Address:
    try:
        parts = urlsplit(url.replace("[", "").replace("]", ""))
        given = dict(parse_qsl(url.partition("?")[2], strict_parsing=True))
    except ValueError:
        raise CannotOpen(BAD_ADDRESS) from None
    # The driver would take part of such a password for a host, and name it in an error.
    if parts.netloc.count("@") > 1 or "@" in parts.path + parts.fragment + "".join(given):
        raise CannotOpen(BAD_ADDRESS)
    for name in _DEMANDS:
        if given.pop(name, "disable") not in _OPTIONAL:
            raise CannotOpen(f"coedit cannot honour `{name}` in the database address. Remove it.")
    timeout = given.pop("connect_timeout", "0")
    if not re.fullmatch("-?[0-9]{1,9}", timeout):
        raise CannotOpen("`connect_timeout` in the database address must be whole seconds.")
    binding = given.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise CannotOpen(
            "`channel_binding` in the database address must be disable, prefer or require."
        )
    if given.pop("ssl", None) == "true":
        given.setdefault("sslmode", "require")
    if system_roots := given.get("sslrootcert") == "system":
        del given["sslrootcert"]
    options = given.pop("options", "")
    settings = {
        name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value)
        for name, value in _SETTING.findall(options)
    }
    # What is no setting is for a proxy on the way, such as the `endpoint=` that some route by.
    query = {"options": rest} if (rest := _SETTING.sub("", options).strip()) else {}
    for name, value in given.items():
        if _FOR_THE_DRIVER.fullmatch(name):
            query[name] = value
        elif not _PASSED_OVER.fullmatch(name):
            settings[name] = value
    return Address(
        f"{url.partition('?')[0]}?{urlencode(query, quote_via=quote)}",
        settings,
        max(int(timeout), 0) or None,
        system_roots,
        binding == "require",
    )
