"""Who a host is, who a player is, and the hosts that a player has met. All are kept in the user's folder."""

import hashlib
import hmac
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from game.base.errors import UserError
from game.base.files import FORMAT, read_bytes
from game.base.paths import user_folder
from game.base.writing import write_new, write_or_explain
from game.net.addresses import FINGERPRINT_BYTES

SECRET_BYTES, MOST_KNOWN = 32, 200
VALID = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)


class HostKey(NamedTuple):
    private_key: Ed25519PrivateKey
    certificate: x509.Certificate


class KnownHosts(msgspec.Struct):
    format: int = FORMAT
    fingerprints: dict[str, bytes] = {}  # by address and port, the latest last


def online_folder() -> Path:
    return user_folder() / "online"


def own_secret() -> bytes:
    """Both of our keys come from it. If it cannot be kept, they last as long as the program."""
    path, fresh = online_folder() / "secret", secrets.token_bytes(SECRET_BYTES)
    with suppress(OSError, UserError):
        online_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        if not write_new(path, fresh):
            if len(kept := read_bytes(path)) == SECRET_BYTES:
                return kept
            write_or_explain(path, fresh)
    return fresh


def host_key(secret: bytes) -> HostKey:
    key = Ed25519PrivateKey.from_private_bytes(hmac.digest(secret, b"host", "sha256"))
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Rampage")])
    return HostKey(key, x509.CertificateBuilder(name, name, key.public_key(), 1, *VALID).sign(key, None))


def fingerprint_of(certificate: x509.Certificate) -> bytes:
    public = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return hashlib.sha256(public).digest()[:FINGERPRINT_BYTES]


def player_key(secret: bytes, fingerprint: bytes) -> bytes:
    """A different key for each host, so that none can pose as this player elsewhere."""
    return hmac.digest(secret, b"player" + fingerprint, "sha256")


def known_hosts() -> dict[str, bytes]:
    with suppress(UserError, msgspec.DecodeError):
        return msgspec.json.decode(read_bytes(online_folder() / "hosts.json"), type=KnownHosts).fingerprints
    return {}


def remember_host(place: str, fingerprint: bytes) -> None:
    known = [*(each for each in known_hosts().items() if each[0] != place), (place, fingerprint)]
    with suppress(UserError):  # it is then a stranger next time too
        content = msgspec.json.encode(KnownHosts(FORMAT, dict(known[-MOST_KNOWN:])))
        write_or_explain(online_folder() / "hosts.json", content)
