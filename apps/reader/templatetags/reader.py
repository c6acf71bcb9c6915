from django import template

from apps.content.models import Item

from ..models import Page

register = template.Library()

PLACES_SHOWN = 5


@register.inclusion_tag("reader/_places.html")
def places_in_books(item: Item) -> dict[str, object]:
    pages = Page.objects.filter(saved_words__item=item, book__bin_entry=None)
    return {"pages": pages.select_related("book").only("number", "book")[:PLACES_SHOWN]}
