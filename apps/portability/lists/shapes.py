"""What the cells of a column look like, for columns that no heading explains."""

import re

from .table import share

Cells = list[str]

KANA = re.compile("[\u3041-\u30ff]")
HAN = re.compile("[\u3400-\u9fff]")

is_number = re.compile(r"[#(]?-?\d[\d., ']*[)%]?").fullmatch
_CODE = re.compile(
    r"[A-Za-z]{0,12}\d{0,3}[-_.]?\d+[a-z]?|[\da-fA-F-]{16,}|\d{4}-\d\d-\d\d.*|https?://\S+"
    r"|.+\.(?:mp3|ogg|wav|m4a|jpe?g|png|gif|svg|webp)|<img [^<>]*>"
)
_GUID = re.compile(r"(?=.*(?:[\d#$%&*+<=>@^_`{|}~]|[a-z][A-Z]))[!-~]{8,22}")
_GRAMMAR = re.compile(
    r"(?:[mfnv]|nm|nf|pl|adj|adv|prep|conj|pron|noun|verb|adjective|adverb|preposition|pronoun"
    r"|masculine|feminine|neuter|der|die|das|[abc][12])\.?",
    re.IGNORECASE,
)
_KANA_ONLY = re.compile(r"[\u3041-\u30ff\W]+")
_ROMAJI = re.compile(r"(?>(?:[kgsztdnhbpmrfjw]{0,2}y?|ss?h|t?ch|t?ts)[aiueoāīūēōâîûêô]|n|\W)++")
_PINYIN = re.compile(r"[āēīōūǖáéíóúǘǎěǐǒǔǚàèìòùǜ]|[a-zü][1-5]")
_NUMBERED_PINYIN = re.compile(
    r"(?>(?:[zcs]h|[b-df-hj-np-tw-z])?(?:[aeiouüv:]{1,4}(?:ng?)?r?|r)[1-5][ /'-]*+)++",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[\"“„«¿¡]?[^\Wa-z].*[.!?。！？…][\"”“»]?(?: ?\(.*\))?", re.DOTALL)
_LATIN_WORD = re.compile(r"(?<!\S)[A-Za-z]{3,}(?![\w\]])")
_PHONETIC = re.compile(r"^/.+/$|^\[.+\]$|[ˈˌːɪʊʃʒɑʌɜ]")


def are_numbers(cells: Cells) -> bool:
    return share(_filled(cells), is_number) >= 0.8


def are_codes(cells: Cells) -> bool:
    """Ids, dates, addresses and file names."""
    filled = _filled(cells)
    if share(filled, _NUMBERED_PINYIN.fullmatch) >= 0.8:
        return False
    return share(filled, _CODE.fullmatch) >= 0.9 or share(filled, _GUID.fullmatch) >= 0.8


def are_labels(cells: Cells) -> bool:
    """Few values, often repeated, such as lessons or parts of speech."""
    filled = _filled(cells)
    return len(set(filled)) <= 0.5 * len(filled) or share(filled, _GRAMMAR.fullmatch) >= 0.8


def are_pinyin(cells: Cells) -> bool:
    return share(_filled(cells), _PINYIN.search) >= 0.8


def are_readings(cells: Cells, fronts: Cells) -> bool:
    filled, script = _filled(cells), "".join(fronts)
    if HAN.search(script) and (are_pinyin(cells) or share(filled, _KANA_ONLY.fullmatch) >= 0.9):
        return True
    japanese = HAN.search(script) or KANA.search(script)
    if japanese and share(filled, lambda cell: _ROMAJI.fullmatch(cell.lower())) >= 0.9:
        return True
    return share(filled, _PHONETIC.search) >= 0.7


def echo(cells: Cells, fronts: Cells) -> bool:
    """Inflected forms and example sentences repeat the word. Its meaning seldom does."""
    pairs = [(cell, front) for cell, front in zip(cells, fronts, strict=True) if cell and front]
    if (
        share(pairs, lambda pair: len(pair[0]) == len(pair[1]) and all(map(HAN.search, pair)))
        >= 0.9
    ):
        return True  # Simplified characters beside traditional ones.
    return share(pairs, lambda pair: _stem(pair[1]) in _letters(pair[0])) >= 0.7


def are_entries(cells: Cells, fronts: Cells) -> bool:
    """As a dictionary writes them: the word again or examples of it, but its meaning as well."""
    pairs = [(cell, front) for cell, front in zip(cells, fronts, strict=True) if cell and front]
    return share(pairs, lambda pair: _explains(*pair)) >= 0.6


def _explains(cell: str, front: str) -> bool:
    if HAN.search(front) or KANA.search(front):
        return bool(HAN.search(cell) and _LATIN_WORD.search(cell))
    rest = [word for word in _letters(cell).split() if _stem(front) not in word]
    return cell.startswith(front) and len(rest) >= 3 and not _SENTENCE.fullmatch(cell)


def _stem(front: str) -> str:
    if character := HAN.search(front):
        return character[0]
    return max(_letters(front).split(), key=len, default=front)[:3]


def _letters(text: str) -> str:
    return re.sub(r"[^\w\s]", "", text.casefold())


def _filled(cells: Cells) -> Cells:
    return [cell for cell in cells if cell]
