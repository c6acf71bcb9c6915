from datetime import date
from html import escape

from django import template
from django.utils.safestring import SafeString

from apps.accounts.languages import language_name
from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.sides import Side, Sides, sides_of
from apps.search.terms import tag_term

from ..first_steps import FirstStepsForm
from ..forms.editor import EditorForm
from ..history import place_of, way_of
from ..starters import Starter, starters
from ..summaries import back_in_brief, front_in_brief

register = template.Library()
register.filter("place", place_of)
register.filter("sides", sides_of)
register.filter("way", way_of)
register.filter("front_in_brief", front_in_brief)
register.filter("back_in_brief", back_in_brief)


@register.inclusion_tag("library/editor/_fields.html")
def blank_editor() -> dict[str, EditorForm]:
    """For the page that is kept for when there is no connection, which knows no deck."""
    return {"form": EditorForm(None)}


@register.simple_tag
def starter_decks() -> list[tuple[str, Starter]]:
    return list(starters().items())


@register.filter
def buried_on(card: Card, day: date) -> bool:
    return card.is_buried(day.toordinal())


@register.simple_tag
def flag_choices() -> list[tuple[int, str]]:
    return [(flag.value, str(flag.label)) for flag in Card.Flag]


@register.filter
def languages(deck: Deck) -> str:
    codes = (deck.front_language, deck.back_language)
    return " – ".join(language_name(code) for code in dict.fromkeys(codes) if code)


@register.filter
def tag_query(name: str) -> str:
    return tag_term(name)


@register.simple_tag
def options(labels: dict[str, str], chosen: str) -> SafeString:
    """For a `<select>`. A widget draws a template for each, which is slow for hundreds of decks."""
    return SafeString(
        "".join(
            f'<option value="{escape(value)}"{" selected" * (value == chosen)}>'
            f"{escape(label)}</option>"
            for value, label in labels.items()
        )
    )


@register.simple_tag
def first_steps_form() -> FirstStepsForm:
    return FirstStepsForm()


@register.simple_tag
def sample_cards() -> list[tuple[Sides, str]]:
    """For a visitor: the first card of each of a few starter decks."""
    return [
        (
            Sides(Side(draft.front, deck.front_language), Side(draft.back, deck.back_language)),
            deck.name,
        )
        for deck in (starters()[name] for name in ("spanish", "capitals", "french"))
        for draft in deck.drafts[:1]
    ]
