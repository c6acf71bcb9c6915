"""Hiding words in a text, and hinting at them."""

import re
import unicodedata

from apps.content.wording import counted
from apps.material.spans import HAN, KANA

GAP = "_____"

# These scripts leave no space between words, or between a word and its particle.
_UNSPACED = f"{HAN}{KANA}가-힣"
_SPACED_LETTER = rf"[^\W{_UNSPACED}]"
_TOKEN = re.compile(rf"[{HAN}{KANA}]|[^\s{HAN}{KANA}]+")


class _LettersAndDigits(dict[int, int | None]):
    """A table for `str.translate` that drops all else. It learns each character as it meets it."""

    def __missing__(self, code: int) -> int | None:
        self[code] = code if unicodedata.category(chr(code))[0] in "LMN" else None
        return self[code]


_KEPT = _LettersAndDigits()


def bare(text: str) -> str:
    """Without case, spaces and punctuation."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_KEPT)


def tokens(text: str) -> list[str]:
    """Words or, in Chinese and Japanese, characters. Joined up, they are the text again."""
    starts = [found.start() for found in _TOKEN.finditer(text) if bare(found[0])]
    return [text[a:b] for a, b in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]


def occurrences(word: str, text: str) -> list[tuple[int, int]]:
    """Where it stands as a word, or as the stem of a plural, in any case and however wrapped."""
    if not word.strip():
        return []
    pattern = r"\s+".join(map(re.escape, word.split()))
    if re.match(_SPACED_LETTER, word[0]):
        pattern = f"(?<!{_SPACED_LETTER}){pattern}"
    if re.match(_SPACED_LETTER, word[-1]):
        pattern += f"(?=(?:e?s)?(?!{_SPACED_LETTER}))" if word[3:] else f"(?!{_SPACED_LETTER})"
    return [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]


def blanked(text: str, word: str, position: str = "all") -> str:
    places = occurrences(word, text)
    for start, end in reversed({"first": places[:1], "last": places[-1:]}.get(position, places)):
        text = text[:start] + GAP + text[end:]
    return text


def initials(text: str) -> str:
    return "".join(bare(token)[:1] for token in tokens(text))


def hint_for(answer: str, style: str, *, characters: int) -> str:
    if style == "word_count":
        return counted(len(tokens(answer)), "word")
    if style == "none":
        return ""
    lines = (
        " ".join(_opening(token, characters) for token in tokens(line))
        for line in answer.splitlines()
    )
    return "\n".join(lines)


def _opening(token: str, characters: int) -> str:
    """Never the whole of a word, unless it is a single letter of an alphabet."""
    word = re.sub(r"^\W+|\W+$", "", token)
    shown = min(characters, len(word) - 1) or int(word.isascii())
    return word[:shown] + "·" * (len(word) - shown)
