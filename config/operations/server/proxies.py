"""Finds a client's own address behind the proxies that the operator trusts."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network


def client_address(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """Walks `X-Forwarded-For` from the right, and stops at the first address that is no proxy."""
    hops = [peer, *reversed(forwarded_for.split(","))]
    found = peer
    for hop in hops:
        try:
            address = ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        found = str(address)
        if not any(address in network for network in proxies):
            break
    return found
