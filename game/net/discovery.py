"""Games on the local network, by multicast DNS."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from threading import Thread
from typing import NamedTuple

import ifaddr
import zeroconf

from game.base.words import tidy_name
from game.net.addresses import FINGERPRINT_BYTES, Place

SERVICE = "_rampage._udp.local."
MOST_GAMES = 32


class Game(NamedTuple):
    name: str
    place: Place
    has_password: bool


def own_addresses(interface: str) -> list[str]:
    """Those by which others may reach a socket that is bound to this one, the likeliest first."""
    if not ip_address(interface).is_unspecified:
        return [interface]
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]

    def unlikeliness(address: str) -> tuple[bool, ...]:
        parsed = ip_address(address)  # containers' bridges are usually in 172.16/12
        return parsed.is_loopback, parsed.is_link_local, parsed.is_private, address.startswith("172.")

    return sorted(found, key=unlikeliness) or ["127.0.0.1"]


def _on_the_network(interface: str) -> list[str]:
    return [each for each in own_addresses(interface) if ":" not in each and not ip_address(each).is_loopback]


@contextmanager
def announced(game: Game, interface: str) -> Iterator[None]:
    """On each network that the host is on, with its address there. One that refuses is passed over."""
    facts = {
        "name": game.name[:60],
        "key": (game.place.fingerprint or b"").hex(),
        "locked": str(int(game.has_password)),
    }
    responders = []
    for address in _on_the_network(interface):
        label = f"rampage-{secrets.token_hex(4)}"
        service = zeroconf.ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            game.place.port,
            properties=facts,
            server=f"{label}.local.",
            parsed_addresses=[address],
        )
        with suppress(OSError, zeroconf.Error):
            responders.append(responder := zeroconf.Zeroconf([address]))
            Thread(target=_register, args=(responder, service), daemon=True).start()
    try:
        yield
    finally:
        for responder in responders:
            responder.close()


def _register(responder: zeroconf.Zeroconf, service: zeroconf.ServiceInfo) -> None:
    """It takes a second or two, in which the host may close."""
    with suppress(Exception):
        responder.register_service(service, cooperating_responders=True)


class Browser:
    def __init__(self, interface: str) -> None:
        self._found: dict[str, Game] = {}
        self._listener: zeroconf.Zeroconf | None = None
        with suppress(OSError, zeroconf.Error):
            if addresses := _on_the_network(interface):
                self._listener = zeroconf.Zeroconf(addresses)
                self._browser = zeroconf.ServiceBrowser(self._listener, SERVICE, handlers=[self._note])

    @property
    def games(self) -> list[Game]:
        """Each once, however many networks it shares with this machine."""
        return sorted({each.place[1:]: each for each in list(self._found.values())}.values())

    def close(self) -> None:
        if self._listener is not None:
            self._browser.cancel()
            self._listener.close()

    def _note(self, name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
        assert self._listener is not None
        if state_change is zeroconf.ServiceStateChange.Removed:
            self._found.pop(name, None)
        elif len(self._found) < MOST_GAMES:
            with suppress(ValueError, IndexError, zeroconf.Error):  # anyone may announce anything
                if service := self._listener.get_service_info(SERVICE, name, timeout=1500):
                    self._found[name] = _game(service)


def _game(service: zeroconf.ServiceInfo) -> Game:
    facts = service.decoded_properties
    if len(fingerprint := bytes.fromhex(facts.get("key") or "")) != FINGERPRINT_BYTES or not service.port:
        raise ValueError("not a game")
    place = Place(service.parsed_addresses()[0], service.port, fingerprint)
    return Game(tidy_name(facts.get("name")) or "Rampage", place, facts.get("locked") == "1")
