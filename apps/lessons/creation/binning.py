"""What a lesson does as it, or a tidbit of it, comes back from the bin or is destroyed."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from django.db.models import Exists, OuterRef

from apps.content.batches import batches
from apps.content.models import BinEntry, Citation, Deck, Source
from apps.content.wording import counted
from apps.lessons.models import Form, Lesson

from .editing import with_tidbits
from .revising.reinserting import with_passages
from .revising.relocating import Relocation
from .stored import contents_of
from .values import LessonContent, TidbitDraft
from .writing import update_lesson

PASSAGES = {Form.POEM: ("line", "lines"), Form.LIST: ("term", "terms")}


def on_restore(*, entry: BinEntry, item_ids: list[int], now: datetime) -> str:
    if entry.kind != BinEntry.Kind.ITEMS:
        return ""
    lessons = Lesson.objects.filter(deck__owner=entry.owner_id).select_related("deck")
    holders = {
        lesson
        for batch in batches(item_ids)
        for lesson in lessons.filter(deck__entries__item__in=batch).distinct()
    }
    notes = (_take_back(lesson, now) for lesson in sorted(holders, key=lambda each: each.pk))
    return " ".join(filter(None, notes))


def on_destroy(*, entry: BinEntry) -> None:
    """A text goes with its lesson, or with the last card that cites it."""
    Lesson.objects.filter(deck__in=Deck.with_bin.filter(bin_entry=entry)).delete()
    taught = Lesson.objects.filter(revision__source=OuterRef("pk"))
    cited = Citation.objects.filter(span__revision__source=OuterRef("pk"))
    Source.objects.filter(~Exists(taught), ~Exists(cited), owner=entry.owner_id).delete()


def _take_back(lesson: Lesson, now: datetime) -> str:
    """A tidbit cites the text as it was when it left, which may since have lost its passage."""
    content, *earlier = contents_of(lesson)
    put_back = 0
    for old in earlier:
        found = Relocation(old, content).unopposed
        content = replace(content, tidbits=(*content.tidbits, *found.values()))
        if lost := tuple(each for each in old.tidbits if each.origin not in found):
            content = with_passages(content, replace(old, tidbits=lost))
            put_back += len(lost)
    tidbits = content.tidbits if content.text else _before_their_dependants(content)
    update_lesson(lesson=lesson, content=with_tidbits(content, tidbits), now=now)
    if not put_back:
        return ""
    lacked = counted(put_back, *PASSAGES.get(Form(lesson.form), ("passage", "passages")))
    return f"The text of “{lesson}” no longer had {lacked}, which a new revision has put back."


def _before_their_dependants(content: LessonContent) -> tuple[TidbitDraft, ...]:
    """With no text to order them, a tidbit's old position may now be after one that needs it."""
    by_origin = {tidbit.origin: tidbit for tidbit in content.tidbits}
    links = defaultdict(list, {each.origin: list(each.depends_on) for each in content.tidbits})
    ordered: dict[str, TidbitDraft] = {}
    waiting = list(reversed(by_origin))
    while waiting:
        if needed := links[waiting[-1]]:
            waiting.append(needed.pop())
        else:
            origin = waiting.pop()
            ordered.setdefault(origin, by_origin[origin])
    return tuple(ordered.values())
