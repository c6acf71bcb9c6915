from django.urls import reverse

from apps.content.models import Deck
from apps.search.models import SavedSearch


def form_address(subject: Deck | SavedSearch | str) -> str:
    """Where its exam is set. Text is a search that may not be saved yet."""
    if isinstance(subject, str):
        return reverse("leitner:new_exam", query={"q": subject})
    name = "leitner:deck_exam" if isinstance(subject, Deck) else "leitner:search_exam"
    return reverse(name, args=[subject.uuid])


def page_address(subject: Deck | SavedSearch) -> str:
    """Where its cards and its exam are shown."""
    if isinstance(subject, SavedSearch):
        return reverse("library:items", query={"q": subject.query})
    name = "lessons:lesson" if subject.kind == Deck.Kind.LESSON else "library:deck"
    return reverse(name, args=[subject.uuid])
