"""An item in a list: the start of its words, with its formulas drawn and its picture small."""

import re

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from apps.content.faces import MEDIA_WORDS
from apps.content.markup import MEDIA_ADDRESS, clean_html
from apps.content.models import Direction, Item
from apps.notes.limits import MAX_FORMULA_LENGTH
from apps.notes.rendering.formulas.finding import FORMULA, with_formulas

PICTURE = re.compile(rf'<img [^<>]*?src="({MEDIA_ADDRESS.pattern})"')
FORMULAS = re.compile(f"({FORMULA})", re.DOTALL)


def front_in_brief(item: Item, length: int) -> SafeString:
    return _in_brief(item, item.front, _pictures(item)[0], length)


def back_in_brief(item: Item, length: int) -> SafeString:
    is_repeat = item.faces and item.back == item.front  # A heading above masks is on both sides.
    return _in_brief(item, "" if is_repeat else item.back, _pictures(item)[1], length)


def _pictures(item: Item) -> tuple[list[str], list[str]]:
    """The first on the front, and the first other one on the back."""
    for variant, face in item.faces.items():
        front, back = (
            [found[1] for found in PICTURE.finditer(html)]
            for html in (face["prompt_html"], face["answer_html"])
        )
        if variant == Direction.REVERSE:
            front, back = back, front
        return front[:1], [each for each in back if each not in front][:1]
    return [], []


def _in_brief(item: Item, text: str, pictures: list[str], length: int) -> SafeString:
    if not item.faces:
        return escape(Truncator(text).chars(length))
    if pictures:
        text = text.replace(MEDIA_WORDS["image"], "").strip()
    thumbnails = format_html_join(
        "",
        '<img class="thumbnail" src="{}" alt="{}" loading="lazy">',
        ((address, "" if text else "Picture") for address in pictures),
    )
    return format_html("{}{}", thumbnails, _with_formulas(text, length))


def _with_formulas(text: str, length: int) -> SafeString:
    """A formula is never cut short."""
    shown = ""
    for index, piece in enumerate(FORMULAS.split(text[: length + MAX_FORMULA_LENGTH + 10])):
        room = length - len(shown)
        if piece and room <= 0:
            shown = shown.removesuffix("…") + "…"
            break
        shown += piece if index % 2 else Truncator(piece).chars(max(room, 1))
    return mark_safe(clean_html(with_formulas(escape(shown))))
