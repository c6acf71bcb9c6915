"""Lines that stand around a work and are no part of it: numbers, names, dedications."""

import re

from .spans import HAN, KANA

_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER = re.compile(
    rf"[\[(（]?(?:(?:No\.|#|§) ?)?(?:\d{{1,4}}|{_ROMAN}|[ivx]{{1,4}}|其?[一二三四五六七八九十]+)"
    r"[.)\]）]?"
)
_SECTION = re.compile(
    rf"\[?(?:part|canto|stanza|verse|book|strophe|estrofa) (?:the \w+|\d+|{_ROMAN}|one|two|three)"
    r"[.:\]]?|\[(?:chorus|refrain|bridge)\]|(?:chorus|refrain):",
    re.IGNORECASE,
)
_LEADING_NUMBER = re.compile(rf"(?:\d{{1,4}}|{_ROMAN})[.)] +")
_LIFETIME = re.compile(r"[ ,.]*[(\[]?(?:(?:c\. ?)?\d{3,4}\?? ?[-–—] ?\d{0,4}|b\. ?\d{4})[)\]]?\.?$")
_BY = re.compile(
    r"(?:(?:posted|written|words|a poem) )?by:? |(?:author|autora?|auteur|作者|автор) ?[:：] ?",
    re.IGNORECASE,
)
_BY_ELSEWHERE = re.compile(r"(?:par|von|por|de|di|door) |[-–—―~]+ ?", re.IGNORECASE)
_DYNASTY = re.compile(
    rf"[\[(（〔【][{HAN}]{{1,3}}[\])）〕】] ?|[{HAN}]{{1,3}} ?[·・] ?|[{HAN}]{{1,2}}[代朝][：: ]"
)
_UNSPACED_NAME = re.compile(rf"[{HAN}]{{1,3}} ?[{HAN}][{KANA}]{{0,3}}|[가-힣]{{3}}")
_DEDICATION = re.compile(
    r"[(_*]*(?:for|to|after|in memory of|in memoriam|i\.m\.|dedicated to"
    r"|(?:translated|written|composed) \w+"
    r"|à|a|pour|para|für|an) ",
    re.IGNORECASE,
)
_COLOPHON = re.compile(
    r"©|copyright\b|source:|https?://|[(\[]?(?:\w+,? ){0,3}\d{4}(?: ?[-–] ?\d+)?\W*$", re.I
)
_PARTICLES = {"de", "del", "la", "le", "da", "di", "du", "van", "von", "der", "y", "al", "bin"}
_NOT_IN_NAMES = {"the", "a", "an", "of", "and", "in", "on", "to", "my", "i", "o", "is", "you"}


def is_number(line: str) -> bool:
    return bool(_NUMBER.fullmatch(line))


def is_section(line: str) -> bool:
    return is_number(line) or bool(_SECTION.fullmatch(line))


def is_dedication(line: str) -> bool:
    return bool(_DEDICATION.match(line)) and len(line) < 70


def is_colophon(line: str) -> bool:
    return bool(_COLOPHON.match(line.lstrip()))


def is_name(text: str) -> bool:
    if _UNSPACED_NAME.fullmatch(text):
        return True
    words = [word for word in text.split() if word not in _PARTICLES]
    return (
        2 <= len(words) <= 5
        and text[-1] not in ",;:!?"
        and not _NOT_IN_NAMES & {word.lower() for word in words}
        and all(word[0].isupper() or re.fullmatch(r"(?:\w\.)+", word) for word in words)
    )


def byline(line: str) -> str | None:
    """The author, if the line says that it names one: by "by", a dash, dates or a dynasty."""
    if len(line) > 80:
        return None
    line = line.strip("_*")
    name = _LIFETIME.sub("", line)
    if by := _BY.match(name):
        name = name[by.end() :].removesuffix(".")
        return name if is_name(name) or (name.isalpha() and not name.islower()) else None
    if mark := _BY_ELSEWHERE.match(name) or _DYNASTY.match(name):
        name = name[mark.end() :].removesuffix(".")
    return name if name != line and is_name(name) else None


def title_and_author(line: str) -> tuple[str, str | None]:
    """A title without its number, brackets and full stop, and the author if the line has both."""
    if number := _LEADING_NUMBER.match(line):
        line = line[number.end() :]
    author = None
    if both := re.fullmatch(r"(.+?),? [Bb][Yy] (.+)|(《.+》) ?(.+)", line):
        name = both[2] or byline(both[4]) or both[4]
        if is_name(name):
            line, author = both[1] or both[3], name
    line = re.sub(r"^(?:title|题目) ?[:：] ?", "", line, flags=re.IGNORECASE)
    if line[:1] + line[-1:] in {"《》", "「」", "『』", "“”", '""', "«»", "__", "**"}:
        line = line[1:-1].strip()
    return re.sub(r"(?<=\w\w)\.$", "", line), author
