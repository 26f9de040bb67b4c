"""Where a host is: as an address, or as a join code, which also says who it is."""

import os
import re
import zlib
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from game.base.errors import UserError
from game.run.codes import ALPHABET, LOOKALIKES

PORT = 28210
FINGERPRINT_BYTES = 10
CODE_BYTES = {28: 17, 47: 29}  # by its letters: an address, a port, a fingerprint and a check
GROUP, LONGEST = 4, 300


class Place(NamedTuple):
    host: str
    port: int = PORT
    fingerprint: bytes | None = None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def usual_interface() -> str:
    """The address to host on, and to look for games from. Usually it is all of them."""
    return os.environ.get("RAMPAGE_INTERFACE") or "0.0.0.0"


def code_for(place: Place) -> str:
    body = ip_address(place.host).packed + place.port.to_bytes(2) + (place.fingerprint or b"")
    number, count = int.from_bytes(body + _check(body)), -(-8 * (len(body) + 1) // 5)
    letters = "".join(ALPHABET[number >> 5 * each & 31] for each in range(count))
    return "-".join(re.findall(f".{{1,{GROUP}}}", letters))


def place_named(words: str) -> Place:
    """A code, or a name or an address with or without a port."""
    words = words.strip()
    letters = words.upper().translate(LOOKALIKES)
    if re.fullmatch(r"\w{20,60}", letters, re.ASCII) and len(re.findall("[- ]", words)) >= GROUP:
        return _decoded(words, letters)
    if len(letters) in CODE_BYTES and letters.isalnum():
        return _decoded(words, letters)
    try:
        parts = urlsplit(f"//[{words}]" if words.count(":") > 1 and "[" not in words else f"//{words}")
        if parts.hostname and re.fullmatch(rf"[\w.:%\[\]-]{{1,{LONGEST}}}", words) and parts.port != 0:
            return Place(parts.hostname, parts.port or PORT)
    except ValueError:
        pass
    raise UserError(f"{words!r:.80} is neither a join code nor an address such as 192.168.1.20:{PORT}")


def _decoded(words: str, letters: str) -> Place:
    if (size := CODE_BYTES.get(len(letters))) and set(letters) <= set(ALPHABET):
        number = sum(ALPHABET.index(letter) << 5 * each for each, letter in enumerate(letters))
        if number < 256**size and (whole := number.to_bytes(size))[-1:] == _check(whole[:-1]):
            where, fingerprint = whole[: -1 - FINGERPRINT_BYTES], whole[-1 - FINGERPRINT_BYTES : -1]
            return Place(str(ip_address(where[:-2])), int.from_bytes(where[-2:]), fingerprint)
    raise UserError(f"the join code {words!r:.80} has a letter wrong or missing. Ask for it again")


def _check(body: bytes) -> bytes:
    return bytes([zlib.crc32(body) % 256])
