"""Web Push, as in RFC 8030, 8291 and 8292. Import it late: its libraries take 10 MB."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from py_vapid import Vapid02

from apps.material.files.fetching import post

from ..models import PushDevice

KEPT_FOR_SECONDS = 6 * 60 * 60
# A subscription that has ended, or that was made for an earlier secret key.
GONE = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.FORBIDDEN, HTTPStatus.UNAUTHORIZED}


@cache
def _key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so there is nothing to set up or store."""
    digest = salted_hmac("web push", "key", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[1:]) + 1, ec.SECP256R1())


def public_key() -> str:
    point = _key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def encrypted(message: Mapping[str, str], device: PushDevice) -> bytes:
    """Raises `ValueError` if the device's keys are none."""
    body: bytes = http_ece.encrypt(
        json.dumps(message).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_b64decode(device.public_key + "=="),
        auth_secret=urlsafe_b64decode(device.secret + "=="),
    )
    return body


def push(message: Mapping[str, str], device: PushDevice, *, site: str) -> bool:
    """Returns whether the device is still subscribed. Raises `UnreadableError`."""
    address = urlsplit(device.endpoint)
    # Push services want a way to reach the sender, and Apple's takes only these two kinds.
    sender = (
        f"https://{urlsplit(site).hostname}"
        if site.startswith("https:")
        else "mailto:mnemo@localhost"
    )
    claims = {"aud": f"{address.scheme}://{address.netloc}", "sub": sender}
    headers = Vapid02(_key()).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_FOR_SECONDS),
        "Topic": "reminder",
    }
    return post(device.endpoint, encrypted(message, device), headers) not in GONE
