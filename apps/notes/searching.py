"""A note's fields as they are searched, including those that no card shows."""

import re
from html import unescape

from apps.content.search import in_sections

from .note_types import FIELD_SEPARATOR

TAG = re.compile(r"<(/?[a-z][a-z0-9]*+)([^<>]*+)>", re.IGNORECASE)
SOURCE = re.compile(r"""\bsrc=(?:"([^"]*+)"|'([^']*+)'|(\S++))""", re.IGNORECASE)
LINE_BREAKS = {"br", "div", "p", "li", "tr", "td", "th", "hr"}


def search_text_of(fields: str) -> str:
    """Each field is a section."""
    return in_sections([without_markup(html).strip() for html in fields.split(FIELD_SEPARATOR)])


def without_markup(html: str) -> str:
    """A picture becomes `<img NAME>`, since Anki's users look for both `<img` and file names.

    This is no rendering: it runs on every field of an import, and nobody sees the result.
    """
    return unescape(TAG.sub(_stand_in, html) if "<" in html else html)


def _stand_in(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if source := SOURCE.search(tag[2]):
        return f"<{name} {''.join(source.groups(''))}>"
    return "\n" if name.lstrip("/") in LINE_BREAKS else ""
