"""Where a webhook may go: to public addresses, and to the networks that the operator lists."""

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import anyio

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_NAT64 = IPv6Network("64:ff9b::/96")
_UNICAST = IPv6Network("2000::/3")
# Tunnels, whose far end may be anywhere, and a block that some versions of Python take for public.
_UNSURE = (IPv6Network("2002::/16"), IPv6Network("2001::/32"), IPv4Network("192.0.0.0/24"))


class OutOfBounds(Exception):
    """It does not say what a name resolved to, which is for the operator alone to know."""

    def __init__(self) -> None:
        super().__init__(
            "Its host has no public address, and none in the networks that the server's operator "
            "allows with COEDIT_WEBHOOK_NETWORKS."
        )


def look_up(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def is_public(address: Address) -> bool:
    if address in _NAT64:
        return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
    if address.version == 6 and address not in _UNICAST:
        return False
    return address.is_global and not (address.is_multicast or any(address in n for n in _UNSURE))


class Guard:
    def __init__(self, networks: Sequence[Network]) -> None:
        self._networks = networks
        # Threads of its own, so that a slow name holds up nothing else.
        self._lookups = anyio.CapacityLimiter(64)

    def allows(self, address: Address) -> bool:
        address = getattr(address, "ipv4_mapped", None) or address
        return is_public(address) or any(address in network for network in self._networks)

    async def addresses(self, host: str) -> list[str]:
        """Connect to these and never to the name, whose next answer may differ.

        Raises `OutOfBounds`, or `OSError` if the name is not known.
        """
        try:
            found = [str(ip_address(host))]
        except ValueError:
            found = await anyio.to_thread.run_sync(
                look_up, host, abandon_on_cancel=True, limiter=self._lookups
            )
        if allowed := [each for each in found if self.allows(ip_address(each))]:
            return allowed
        raise OutOfBounds
