from django import template
from django.utils.html import format_html

from apps.accounts.languages import language_name
from apps.content.templatetags.faces import cleaned
from apps.notes.rendering.formatting import as_html, shown

from ..queries import answer_to_keep

register = template.Library()
register.filter(answer_to_keep)
register.filter(language_name)

MARKS = {"correct": "✓", "close": "≈", "wrong": "✗", "not_tested": "–", "ungraded": "?"}


@register.filter
def mark(verdict: str) -> str:
    return MARKS[verdict]


@register.filter
def with_formulas(text: str) -> str:
    """A card's plain text has its formulas as TeX. This draws them."""
    if "\\(" not in text and "\\[" not in text:
        return text
    html = shown(as_html(text), rules={}, find=lambda name: None).html
    return format_html('<span class="face">{}</span>', cleaned(html))


@register.filter
def spoken(side: dict[str, str]) -> str:
    """A Japanese voice often misreads kanji, so it gets the kana. Other voices get the text."""
    is_japanese = side["language"].partition("-")[0] == "ja"
    return side["reading"] if is_japanese and side["reading"] else side["text"]
