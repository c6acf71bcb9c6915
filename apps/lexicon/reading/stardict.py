"""StarDict: `.ifo` describes, `.idx` lists the headwords, `.dict` explains and `.syn` inflects."""

import html
import re
import struct
from collections.abc import Iterator, Mapping
from mmap import ACCESS_READ, mmap
from pathlib import Path

from ..limits import MAX_HEADWORDS, MAX_LINE_LENGTH, PackError
from ..records import Credit, Inflection, Languages, Record, Skipped
from . import glosses
from .checks import check_declared, licence_in
from .lines import lines_of

PLAIN_TYPES = "ml"
MARKUP_TYPES = "hxg"
LANGUAGES_IN_NAME = re.compile(r"\(([a-z]{2})-([a-z]{2})\)$")


def read_stardict(ifo: Path, files: Mapping[str, Path], languages: Languages) -> Iterator[Record]:
    """`files` are the dictionary's others, by suffix."""
    for suffix in (".idx", ".dict"):
        if suffix not in files:
            raise PackError(f"{ifo.name} needs its {suffix} file beside it.")
    about = dict(line.partition("=")[::2] for line in lines_of(ifo))
    title = about.get("bookname") or ifo.stem
    if named := LANGUAGES_IN_NAME.search(title):
        check_declared(ifo, Languages(*named.groups()), languages)
    description = html.unescape(re.sub("<[^>]*>", " ", about.get("description", "")))
    yield Credit(title, about.get("author") or about.get("website", ""), licence_in(description))

    place = struct.Struct(">QI" if about.get("idxoffsetbits") == "64" else ">II")
    headwords: list[str] = []
    with files[".dict"].open("rb") as articles:
        for headword, (offset, size) in _index(files[".idx"], place):
            headwords.append(headword)
            if len(headwords) > MAX_HEADWORDS:
                raise PackError(f"{ifo.name} has more than {MAX_HEADWORDS:,} headwords.")
            articles.seek(min(offset, 2**40))
            article = articles.read(min(size, MAX_LINE_LENGTH))
            if len(article) < min(size, MAX_LINE_LENGTH):
                raise PackError(f"{files['.dict'].name} is damaged or incomplete.")
            types = about.get("sametypesequence", "")
            yield from list(_meanings(headword, article, types)) or [Skipped()]
    if ".syn" in files:
        for form, (number,) in _index(files[".syn"], struct.Struct(">I")):
            yield Inflection(form, headwords[number]) if number < len(headwords) else Skipped()


def _index(path: Path, numbers: struct.Struct) -> Iterator[tuple[str, tuple[int, ...]]]:
    if not path.stat().st_size:
        return
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        start = 0
        while start < len(data):
            end = data.find(b"\0", start)
            if end < 0 or end + 1 + numbers.size > len(data):
                raise PackError(f"{path.name} is damaged or incomplete.")
            yield data[start:end].decode(errors="replace"), numbers.unpack_from(data, end + 1)
            start = end + 1 + numbers.size


def _meanings(headword: str, article: bytes, types: str) -> Iterator[Record]:
    for kind, data in _fields(article, types):
        text = data.decode(errors="replace")
        if kind in PLAIN_TYPES:
            yield from glosses.in_text(headword, text)
        elif kind in MARKUP_TYPES:
            yield from glosses.in_markup(headword, text.replace("\n", " ") if kind == "h" else text)


def _fields(article: bytes, types: str) -> Iterator[tuple[str, bytes]]:
    """Text ends with a zero, and a picture or sound starts with its size.

    Without `types`, each field starts with its type. With them, the last has no zero or size.
    """
    while article:
        if len(types) == 1:
            yield types, article
            return
        if types:
            kind, types = types[0], types[1:]
        else:
            kind, article = chr(article[0]), article[1:]
        if kind.islower():
            data, _, article = article.partition(b"\0")
            yield kind, data
        else:
            article = article[4 + int.from_bytes(article[:4]) :]
