"""The part of `mnemo verify` that checks lessons' evidence."""

from collections.abc import Iterator

from django.db.models import F

from apps.content.models import Citation, DeckItem, SourceRevision
from apps.content.models.sources import excerpt_of_span
from apps.lessons.models import Form, Statement
from apps.material.spans import one_line


def differences() -> Iterator[str]:
    for revision in SourceRevision.objects.defer("search_text").iterator(chunk_size=10):
        if (revision.sha256, revision.length) != (revision.digest(), len(revision.text)):
            yield f"Revision {revision.uuid}: its text does not match its hash and length."

    resolving = Citation.objects.resolving()
    for item in Citation.objects.exclude(pk__in=resolving).values_list("item__uuid", flat=True):
        yield f"Item {item}: a citation does not resolve."

    sourced = DeckItem.objects.filter(deck__lesson__revision__isnull=False)
    cited = sourced.filter(item__citations__span__revision=F("deck__lesson__revision"))
    for item in sourced.exclude(pk__in=cited).values_list("item__uuid", flat=True):
        yield f"Item {item}: it cites nothing in its lesson's text."

    lines = resolving.filter(item__decks__lesson__form=Form.POEM)
    for item, line, excerpt in lines.values_list("item__uuid", "item__back", excerpt_of_span()):
        if one_line(excerpt) != line:
            yield f"Item {item}: it is not the line that it cites."

    sound = Statement.objects.filter(
        span__revision=F("question__revision"), span__end__lte=F("span__revision__length")
    )
    for statement in Statement.objects.exclude(pk__in=sound).values_list("uuid", flat=True):
        yield f"Answer {statement}: its citation does not resolve."
