"""Reaching public addresses only, within a size and a time."""

import asyncio
import re
import socket
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import TypeVar

import httpx2
from safehttpx import AsyncSecureTransport, is_public_ip

from .values import MAX_BYTES, MAX_URL_CHARACTERS, UnreadableError

DEADLINE_SECONDS = 30
SHORT_DEADLINE_SECONDS = 10
MAX_REDIRECTS = 10

T = TypeVar("T")

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Mnemo)",
    "Accept": "text/html, application/pdf, text/*;q=0.9, */*;q=0.5",
}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
_NOT_AN_ADDRESS = "That is not a web address; it should start with http:// or https://."


class UnavailableError(UnreadableError):
    """The site has not sent the page, but may if it is asked again."""


@dataclass(frozen=True)
class Download:
    url: str
    media_type: str
    data: bytes
    charset: str | None = None


def fetch(url: str, *, max_bytes: int = MAX_BYTES, seconds: float = DEADLINE_SECONDS) -> Download:
    """`seconds` covers everything: look-ups, redirects and a server that trickles."""
    return _within(seconds, url, partial(_follow, max_bytes=max_bytes))


def post(url: str, data: bytes, headers: Mapping[str, str]) -> int:
    """Returns the status. It follows no redirect, and reads no reply."""

    async def send(address: httpx2.URL) -> int:
        transport = AsyncSecureTransport(await _public_address(address))
        client = httpx2.AsyncClient(transport=transport, timeout=None, trust_env=False)
        async with client, client.stream("POST", address, content=data, headers=headers) as reply:
            if reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise UnavailableError(f"That site is busy or down (error {reply.status_code}).")
            return reply.status_code

    return _within(SHORT_DEADLINE_SECONDS, url, send)


def check_public(url: str) -> None:
    _within(SHORT_DEADLINE_SECONDS, url, _public_address)


def _within(seconds: float, url: str, work: Callable[[httpx2.URL], Awaitable[T]]) -> T:
    url = url.strip()
    if len(url) > MAX_URL_CHARACTERS:
        raise UnreadableError(f"That address is longer than {MAX_URL_CHARACTERS:,} characters.")
    try:
        address = httpx2.URL(url if _SCHEME.match(url) else f"https://{url}")
        return asyncio.run(asyncio.wait_for(work(address), seconds))
    except (httpx2.InvalidURL, UnicodeError) as error:
        raise UnreadableError(_NOT_AN_ADDRESS) from error
    except TimeoutError as error:
        raise UnavailableError(f"That page took more than {seconds:g} seconds to load.") from error
    except socket.gaierror as error:
        raise UnavailableError("No site was found at that address.") from error
    except httpx2.ConnectError as error:
        raise UnavailableError("That site could not be reached, or not securely.") from error
    except (httpx2.HTTPError, OSError) as error:
        raise UnavailableError("That site sent a broken or incomplete reply.") from error


async def _follow(url: httpx2.URL, max_bytes: int) -> Download:
    # Not safehttpx.get: it sends a name that resolves to a private address to Google's DNS.
    cookies = httpx2.Cookies()
    for _ in range(MAX_REDIRECTS + 1):
        transport = AsyncSecureTransport(await _public_address(url))
        client = httpx2.AsyncClient(
            transport=transport, cookies=cookies.jar, timeout=None, trust_env=False
        )
        async with client, client.stream("GET", url, headers=_HEADERS) as response:
            if response.next_request is None:
                return await _download(response, max_bytes)
            url = response.next_request.url
    raise UnreadableError(f"That address redirects more than {MAX_REDIRECTS} times.")


async def _public_address(url: httpx2.URL) -> str:
    if url.scheme not in {"http", "https"} or not url.host or not 0 < (url.port or 80) < 2**16:
        raise UnreadableError(_NOT_AN_ADDRESS)
    # asyncio.run waits for its own threads, so a stalled look-up there would outlast the deadline.
    resolver = ThreadPoolExecutor(1)
    lookup = resolver.submit(socket.getaddrinfo, url.raw_host.decode(), None)
    resolver.shutdown(wait=False)
    addresses = [str(found[4][0]) for found in await asyncio.wrap_future(lookup)]
    if not all(is_public_ip(address) for address in addresses):
        raise UnreadableError("That address is not on the public internet.")
    return addresses[0]


async def _download(response: httpx2.Response, max_bytes: int) -> Download:
    if not response.is_success:
        may_pass = response.is_server_error or response.status_code in {408, 429}
        error = UnavailableError if may_pass else UnreadableError
        raise error(f"That site did not send the page (error {response.status_code}).")
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > max_bytes:
            raise UnreadableError(f"That page is larger than {max_bytes / 1_000_000:g} MB.")
    media_type = response.headers.get("content-type", "").partition(";")[0]
    charset = response.charset_encoding
    return Download(str(response.url), media_type.strip().lower(), bytes(data), charset)
