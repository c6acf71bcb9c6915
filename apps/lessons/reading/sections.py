"""Prose by its headings, and what each part is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from apps.material.files.values import Marks
from apps.material.spans import BULLET, ends_clause, width

from .prose import Paragraph


class Role(Enum):
    BODY = auto()
    GLOSSARY = auto()
    SUMMARY = auto()
    BACK_MATTER = auto()


_NAMES = {
    Role.GLOSSARY: "glossary(?: of .*)?|key ?(?:terms|words)|vocabulary|definitions|terms to know"
    "|glosario|glossaire|glossar|glossario|glossário|глоссарий|用語集|词汇表",
    Role.SUMMARY: "(?:chapter |section |in )?summary|(?:key|main) (?:concepts|points|ideas"
    "|takeaways)(?: and summary)?|recap|resumen|résumé|zusammenfassung|riassunto|resumo"
    "|まとめ|小结",
    Role.BACK_MATTER: "references|bibliography|works cited|external links|see also|footnotes"
    "|(?:.* )?further reading|acknowledge?ments|(?:review|critical thinking|self-check) questions"
    "|learning objectives|exercises|referencias|bibliografía|références|literatur|einzelnachweise"
    "|weblinks|参考文献",
}
_ROLES = {
    role: re.compile(rf"(?:[\d.]+ )?(?:{names}):?", re.IGNORECASE) for role, names in _NAMES.items()
}
_NO_HEADING = re.compile(r"^(?:>|(?:fig\.|figure|table) \d)|[=×|]", re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    heading: str
    """Empty for what stands above the first heading."""
    role: Role
    paragraphs: list[Paragraph]


def sections_of(paragraphs: Sequence[Paragraph], marks: Marks) -> Iterator[Section]:
    """Where the author marked no headings, they are told by their shape."""
    texts = {paragraph.text for paragraph in paragraphs}
    marked = texts.intersection(marks.headings)
    guessed = set(filter(looks_like_heading, texts.intersection(marks.bold) if marked else texts))
    heading, role = "", Role.BODY

    def is_heading(paragraph: Paragraph) -> bool:
        text = paragraph.text
        # In a glossary, a term on a line of its own looks just like a heading.
        is_guessed = text in guessed and role is not Role.GLOSSARY
        return is_guessed or text in marked or _role_of(text) is not Role.BODY

    body: list[Paragraph] = []
    for paragraph in paragraphs:
        if not is_heading(paragraph):
            body.append(paragraph)
            continue
        if body:
            yield Section(heading, role, body)
        # The heading of a summary's first part does not end the summary.
        if body or role is not Role.SUMMARY:
            role = _role_of(paragraph.text)
        heading, body = paragraph.text, []
    if body:
        yield Section(heading, role, body)


def looks_like_heading(text: str) -> bool:
    if width(text) >= 70 or text[0].islower() or _NO_HEADING.search(text):
        return False
    if BULLET.match(text) and not text[0].isdigit():
        return False
    words = [word for word in text.split()[1:] if len(word) > 4]
    asks = text.endswith("?") and bool(words) and all(word[0].isupper() for word in words)
    return asks or not ends_clause(text)


def _role_of(heading: str) -> Role:
    return next((role for role, name in _ROLES.items() if name.fullmatch(heading)), Role.BODY)
