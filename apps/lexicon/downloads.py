"""Packs come from Tatoeba and WikDict, or the operator's mirrors, and from no other address."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import httpx2
from django.conf import settings
from django.core.cache import cache

from .limits import MAX_DOWNLOAD_MEGABYTES, MEGABYTE, PackError
from .records import Languages
from .tatoeba import tatoeba_code

SECONDS_TO_ASK = 4
SECONDS_OF_SILENCE = 60
OFFER_KEPT_SECONDS = 3600
HEADERS = {"User-Agent": "Mnemo", "Accept-Encoding": "identity"}


class UnreachableError(PackError):
    """It may work later."""


@dataclass(frozen=True)
class RemoteFile:
    url: str
    size: int
    """0 if its server does not say."""

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class Offer:
    dictionary: tuple[RemoteFile, ...]
    sentences: tuple[RemoteFile, ...]

    @property
    def files(self) -> tuple[RemoteFile, ...]:
        return self.dictionary + self.sentences

    @property
    def size(self) -> int:
        """0 unless every file's is known."""
        return sum(file.size for file in self.files) * all(file.size for file in self.files)


def offer_for(languages: Languages) -> Offer:
    """What the sources have for these languages, which may be nothing."""
    key = f"pack-offer:{languages.language}:{languages.into}"
    offer: Offer | None = cache.get(key)
    if offer is None:
        with httpx2.Client(headers=HEADERS, timeout=SECONDS_TO_ASK, follow_redirects=True) as web:
            offer = Offer(
                _all_or_none(web, _dictionary_urls(languages)),
                _all_or_none(web, _sentence_urls(languages)),
            )
        cache.set(key, offer, OFFER_KEPT_SECONDS)
    return offer


def download(file: RemoteFile, folder: Path, on_piece: Callable[[int], object]) -> Path:
    """Tells `on_piece` the size of each."""
    path = folder / file.name
    try:
        with (
            httpx2.stream(
                "GET", file.url, headers=HEADERS, timeout=SECONDS_OF_SILENCE, follow_redirects=True
            ) as response,
            path.open("wb") as target,
        ):
            for piece in response.raise_for_status().iter_bytes():
                target.write(piece)
                _check_size(file.name, target.tell())
                on_piece(len(piece))
    except httpx2.HTTPError as error:
        raise _unreachable(file.url, "did not send all of its file") from error
    return path


def _dictionary_urls(languages: Languages) -> list[str]:
    base = settings.WIKDICT_URL
    return [f"{base}/sqlite/2/{languages.language}-{languages.into}.sqlite3"] if base else []


def _sentence_urls(languages: Languages) -> list[str]:
    own, into = map(tatoeba_code, languages)
    paths = [
        f"{own}/{own}-{into}_links.tsv.bz2",
        f"{own}/{own}_sentences_detailed.tsv.bz2",
        f"{into}/{into}_sentences.tsv.bz2",
    ]
    return [f"{settings.TATOEBA_URL}/{path}" for path in paths if settings.TATOEBA_URL]


def _all_or_none(web: httpx2.Client, urls: list[str]) -> tuple[RemoteFile, ...]:
    files = []
    for url in urls:
        try:
            response = web.head(url)
            if response.status_code == HTTPStatus.NOT_FOUND:
                return ()
            size = response.raise_for_status().headers.get("Content-Length", "")
        except httpx2.HTTPError as error:
            raise _unreachable(url, "could not be reached") from error
        files.append(RemoteFile(url, int(size) if size.isdecimal() else 0))
        _check_size(files[-1].name, files[-1].size)
    return tuple(files)


def _check_size(name: str, size: int) -> None:
    if size > MAX_DOWNLOAD_MEGABYTES * MEGABYTE:
        raise PackError(f"{name} is larger than {MAX_DOWNLOAD_MEGABYTES} MB.")


def _unreachable(url: str, what: str) -> UnreachableError:
    return UnreachableError(f"{httpx2.URL(url).host} {what}. Try again later.")
