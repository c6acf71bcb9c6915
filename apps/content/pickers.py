"""Choosing one deck out of hundreds."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from .outline import outline_of


def deck_choices(owner_id: int, *, archived: bool = False) -> list[tuple[str, str]]:
    """UUIDs and full names, in the order of the tree."""
    decks = outline_of(owner_id).values()
    return [(str(each.uuid), each.name) for each in decks if archived or not each.archived]


class DeckSelect(forms.Select):
    """`deck-picker.js` gives a long one a filter. Django's own renders a template an option."""

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        chosen = self.format_value(value) or []
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" * (str(key) in chosen)}>'
            f"{escape(str(label))}</option>"
            for key, label in self.choices
        )
        return format_html(
            '<select name="{}" data-deck-picker{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            mark_safe(options),
        )
