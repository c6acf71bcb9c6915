"""Which reader each file needs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..limits import PackError
from ..records import Languages, Record
from .kaikki import read_kaikki
from .sentences import Layout, layout_in, read_sentences
from .stardict import read_stardict
from .unpacking import STARDICT_PARTS, head_of
from .wikdict import read_wikdict
from .yomitan import read_yomitan

TERM_BANK = re.compile(r"term_bank_(\d+)\.json")
DATA_SUFFIXES = {".txt", ".tsv", ".csv", ".jsonl", ".json", ".sqlite3", ".sqlite", ".db"}
ABOUT = re.compile(r"_|readme|licen[cs]e|copying|install", re.IGNORECASE)
BOM = b"\xef\xbb\xbf"


@dataclass(frozen=True)
class Reading:
    name: str
    records: Iterator[Record]
    is_links: bool = False


def readings_of(unpacked: dict[Path, list[Path]], languages: Languages) -> list[Reading]:
    """`unpacked` has the plain files of each that was given. Links come before their sentences."""
    readings = list(_stardicts([file for files in unpacked.values() for file in files], languages))
    for given, files in unpacked.items():
        if any(file.suffix.lower() in STARDICT_PARTS for file in files):
            continue
        if index := next((file for file in files if file.name == "index.json"), None):
            banks = {int(n[1]): file for file in files if (n := TERM_BANK.fullmatch(file.name))}
            records = read_yomitan(index, map(banks.__getitem__, sorted(banks)), languages)
            readings.append(Reading(given.name, records))
            continue
        useful = files if len(files) == 1 else list(filter(_may_hold_data, files))
        if not useful:
            raise PackError(f"{given.name} holds neither a dictionary nor sentences.")
        readings += [_single_file(file, languages) for file in useful]
    return sorted(readings, key=lambda reading: not reading.is_links)


def _may_hold_data(file: Path) -> bool:
    return file.suffix.lower() in DATA_SUFFIXES and not ABOUT.match(file.name)


def _stardicts(files: list[Path], languages: Languages) -> Iterator[Reading]:
    dictionaries: dict[str, dict[str, Path]] = {}
    for file in files:
        if file.suffix.lower() in STARDICT_PARTS and not file.name.startswith("_"):
            dictionaries.setdefault(file.stem, {})[file.suffix.lower()] = file
    for name, parts in dictionaries.items():
        if ".ifo" not in parts:
            raise PackError(f"The StarDict dictionary {name} needs its .ifo file too.")
        yield Reading(parts[".ifo"].name, read_stardict(parts[".ifo"], parts, languages))


def _single_file(file: Path, languages: Languages) -> Reading:
    head = head_of(file)
    if not head:
        raise PackError(f"{file.name} is empty.")
    if head.startswith(b"SQLite format 3"):
        return Reading(file.name, read_wikdict(file, languages))
    if file.suffix.lower() == ".jsonl" or head.removeprefix(BOM).lstrip().startswith(b'{"'):
        return Reading(file.name, read_kaikki(file, languages))
    layout = layout_in(file)
    return Reading(file.name, read_sentences(file, layout, languages), layout is Layout.LINKS)
