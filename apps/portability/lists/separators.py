"""The separators that a list may use, and which of them a text does use."""

import re

from apps.content.separators import spellings_of

from .delimited import Delimited
from .headings import is_header
from .table import commonest, sample, share
from .typed import Typed, without_marker

SEPARATORS: dict[str, Delimited | Typed] = {
    "tab": Delimited("\t", "Tab", preference=0.5),
    "comma": Delimited(",", "Comma", preference=0.2),
    "semicolon": Delimited(";", "Semicolon", preference=0.25),
    "pipe": Delimited("|", "Bar (|)", preference=0.22),
    "dash": Typed(spellings_of("dash"), "Dash (-)", preference=0.18),
    "equals": Typed(spellings_of("equals"), "Equals sign (=)", preference=0.16),
    "arrow": Typed(spellings_of("arrow"), "Arrow (→)", preference=0.19),
    "colon": Typed(spellings_of("colon"), "Colon (:)", preference=0.1),
    "wide comma": Typed(spellings_of("wide comma"), "Chinese comma (，)", preference=0),
    "spaces": Typed(spellings_of("spaces"), "Spaces", preference=-0.1),
    "hyphen": Typed(spellings_of("hyphen"), "Hyphen without spaces", preference=-0.3),
}
_SAMPLED_LENGTH = 2_000
_HEADER_DEPTH = 5
_GAP = re.compile(r"\{\{c\d[^{}\t\n]*+")
_TIGHT_COMMA = re.compile(r",\S")


def guess_separator(text: str) -> str:
    text = _GAP.sub("_", text) if "{{c" in text else text
    lines = [line[:_SAMPLED_LENGTH].strip(" ") for line in text.split("\n") if line.strip()]
    top, examples = lines[:_HEADER_DEPTH], [without_marker(line) for line in sample(lines)]
    best = max(SEPARATORS, key=lambda name: _score(SEPARATORS[name], top, examples))
    return _beside_long_backs(lines, best) or best


def _beside_long_backs(lines: list[str], best: str) -> str:
    """Where backs run on for lines, their punctuation can outnumber the marks after the fronts."""

    def is_parted(text: str) -> bool:
        return len(SEPARATORS[best].split(text)) > 1

    if best in ("tab", "dash", "equals", "arrow") or not lines:
        return ""
    if "\t" in lines[0].strip():
        bare = (without_marker(line.strip()) for line in lines)
        fronts = sample([line.partition("\t")[0] for line in bare if "\t" in line])
        return "tab" if len(fronts) > 1 and share(fronts, is_parted) < 0.5 else ""
    if best == "colon" and _TIGHT_COMMA.search(lines[0]):
        rows = sample(list(filter(_TIGHT_COMMA.search, lines)))
        return "comma" if len(rows) > 1 and share(rows, is_parted) < 0.5 else ""
    return ""


def _score(separator: Delimited | Typed, top: list[str], lines: list[str]) -> float:
    """Mostly the share of lines that come apart; the rest settles lines that hold several marks."""
    split = {line: separator.split(line) for line in lines}
    rows = {line: cells for line, cells in split.items() if sum(map(bool, cells)) > 1}
    if not rows:
        return -1
    width = commonest(map(len, rows.values()))
    evenness = share(rows.values(), lambda cells: len(cells) == width)
    prose = share(rows, separator.is_punctuation)
    cut_quotes = share(rows.values(), lambda cells: any(cell.count('"') % 2 for cell in cells))
    has_header = any(is_header([cell.strip() for cell in separator.split(line)]) for line in top)
    merit = 1 + separator.preference + 0.1 * evenness - 0.2 * prose - 0.3 * cut_quotes
    if isinstance(separator, Delimited) and width > 2:
        merit += 0.1 * evenness * (1 - prose)
    return merit * len(rows) / len(split) + (0.5 if has_header else 0)
