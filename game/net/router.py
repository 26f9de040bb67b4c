"""Asking a home router, by UPnP, to forward the host's port."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import NamedTuple

DISCOVERY_MS = 1500


class Forwarding(NamedTuple):
    address: str | None  # by which the internet reaches this host
    news: str


@contextmanager
def forwarded(port: int) -> Iterator[Forwarding]:
    """Until the context ends. The library raises a bare Exception for every refusal."""
    import miniupnpc

    router = miniupnpc.UPnP()
    router.discoverdelay = DISCOVERY_MS
    by_hand = f"Forward UDP port {port} to this machine in its settings."
    try:
        router.discover()
        router.selectigd()
        outside = ip_address(router.externalipaddress())
        is_open = outside.is_global and router.addportmapping(
            port, "UDP", router.lanaddr, port, "Rampage", ""
        )
    except Exception:
        yield Forwarding(None, f"The router did not answer, or refused. {by_hand}")
        return
    if not outside.is_global:
        yield Forwarding(
            None, "The router is itself behind another, such as your provider's. Try a rented host."
        )
    elif not is_open:
        yield Forwarding(None, f"The router refused. {by_hand}")
    else:
        try:
            yield Forwarding(str(outside), f"The router is forwarding UDP port {port}.")
        finally:
            with suppress(Exception):
                router.deleteportmapping(port, "UDP")
