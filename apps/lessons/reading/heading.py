"""The title and author above a text, and the lines left once they are taken away."""

from dataclasses import dataclass

from apps.material import credits
from apps.material.files.values import Material
from apps.material.spans import BULLET, Line, blocks_of, ends_clause, initial, width

from .verse import line_spacing

MAX_HEADING_LINES = 6


@dataclass(frozen=True)
class Heading:
    title: str | None
    author: str | None
    body: list[Line]


def prose_heading(material: Material, lines: list[Line]) -> Heading:
    """A bare name is not taken for the author here: it looks just like a subheading."""
    title, author = material.title, material.author
    body = lines[1:] if len(lines) > 1 and credits.is_number(lines[0].text) else lines
    if len(body) > 1 and (body[0].text == title or (not title and _heads_prose(*body[:2]))):
        title, named = (title, None) if title else credits.title_and_author(body[0].text)
        author, body = author or named, body[1:]
    if len(body) > 1 and not BULLET.match(body[0].text):
        named = credits.byline(body[0].text)
        author, body = author or named, body[1:] if named else body
    return Heading(title, author, body)


def verse_heading(material: Material, lines: list[Line]) -> Heading:
    spacing = line_spacing(lines)
    title, author, taken = None, None, 0
    for index, line in enumerate(lines[:-2][:MAX_HEADING_LINES]):
        below = lines[index + 1]
        apart = below.gap > spacing
        # Lines such as "By Tummel and Loch Rannoch" come after a blank and run on into a stanza.
        opens_stanza = index > 0 and line.gap > spacing and not apart
        if credits.is_number(line.text):
            pass
        elif not author and (named := credits.byline(line.text)):
            author = named
        elif not (title or author) and _is_name_above_title(lines, index, spacing):
            author = line.text
        elif not title and (line.text == material.title or _heads_verse(lines, index, spacing)):
            title, named = credits.title_and_author(line.text)
            author = author or named
        elif title and not author and not opens_stanza and _is_bare_name(line, below, spacing):
            author = line.text.removesuffix(".")
        elif not ((title or author) and apart and _is_aside(line)):
            break
        taken = index + 1
    blocks = blocks_of(lines[taken:], spacing=spacing)
    if taken and len(blocks) > 1 and _is_epigraph(blocks[0], blocks[1]):
        del blocks[0]
    body = [line for block in blocks for line in block]
    while len(body) > 2 and (body[-1].gap > spacing or body[-1].text[0] in "-–—―~"):
        named = credits.byline(body[-1].text)
        if not named and not author and credits.is_name(body[-1].text):
            named = None if ends_clause(body[-1].text) else body[-1].text
        if not named and not credits.is_colophon(body[-1].text):
            break
        author = author or named
        body.pop()
    return Heading(title or material.title, author or material.author, body)


def _heads_prose(line: Line, below: Line) -> bool:
    if width(line.text) > 100 or BULLET.match(line.text) or line.text[0] in '—“"«»„「':
        return False
    asks = line.text.endswith("?") and ". " not in line.text and ":" not in line.text
    if ends_clause(line.text) and not (line.text.isupper() or asks):
        return False
    if credits.byline(below.text):
        return True
    short = width(line.text) < 0.6 * width(below.text)
    if initial(below.text).islower():
        return short and below.gap > 0
    return short or below.gap > 0


def _heads_verse(lines: list[Line], index: int, spacing: int) -> bool:
    line, below, third = lines[index : index + 3]
    if width(line.text) > 100 or line.text.endswith((",", ";", "，")):
        return False
    if line.text[0] in "《『" or credits.byline(below.text):
        return True
    if _is_capitalised(line.text) and not _is_capitalised(third.text):
        # "Old Mother Hubbard" is verse: it touches the next line and is just as long.
        short = width(line.text) < 0.75 * width(below.text) and not ends_clause(line.text)
        signed = credits.is_name(below.text) or (below.text.istitle() and third.gap > spacing)
        return short or signed or below.gap > 0 or line.text.isupper()
    if below.gap > spacing:
        return not line.text.endswith(".") or len(line.text.split()) <= 4
    unpunctuated = not ends_clause(line.text) and width(line.text) < width(third.text)
    if credits.is_name(below.text) and not credits.is_name(third.text):
        return not ends_clause(line.text) and (third.gap > spacing or unpunctuated)
    following = [each.text for each in lines[index + 1 : index + 5]]
    if unpunctuated and all(initial(text).isupper() for text in following):
        small = [word for word in line.text.split() if word[0].islower()]
        return not small and 2 * width(line.text) < min(map(width, following))
    caseless = line.text.lower() == line.text.upper()
    return caseless and unpunctuated and all(ends_clause(each.text) for each in lines[index + 1 :])


def _is_capitalised(text: str) -> bool:
    """In capitals or in title case, and long enough for that to be no accident."""
    words = [word for word in text.split() if len(word) > 3 or word[0].isupper()]
    if text.isupper():
        return True
    small = len(text.split()) - len(words)
    return len(words) >= max(2, small) and all(initial(word).isupper() for word in words)


def _is_name_above_title(lines: list[Line], index: int, spacing: int) -> bool:
    name, title, third = lines[index : index + 3]
    if not credits.is_name(name.text) or third.gap <= spacing or not title.text[0].isupper():
        return False
    if credits.is_name(title.text) or credits.byline(title.text) or credits.is_section(title.text):
        return False
    has_initials = "." in name.text[:-1]
    return has_initials or (_is_capitalised(title.text) and not _is_aside(title))


def _is_bare_name(line: Line, below: Line, spacing: int) -> bool:
    if credits.is_section(line.text) or credits.is_dedication(line.text):
        return False
    apart = below.gap > spacing
    if apart and line.gap <= spacing and line.text.isalpha() and line.text.istitle():
        return True  # Horace, Rumi, Anonymous.
    return credits.is_name(line.text) and (apart or not credits.is_name(below.text))


def _is_aside(line: Line) -> bool:
    bracketed = line.text[0] + line.text[-1] in {"()", "[]", "__", "**"}
    if bracketed or credits.is_colophon(line.text) or line.text.lower().startswith("or, "):
        return True
    return credits.is_dedication(line.text) and not line.text.endswith((",", ";"))


def _is_epigraph(block: list[Line], first_stanza: list[Line]) -> bool:
    """A short passage that is attributed to someone, or set far to the right of the poem."""
    last = block[-1].text
    attributed = (
        last[0] in "-–—―~" and initial(last).isupper() and not last.endswith((",", "!", "?"))
    )
    inset = min(line.indent for line in block) >= first_stanza[0].indent + 4
    return len(block) <= 8 and ((attributed and len(block) > 1) or inset)
