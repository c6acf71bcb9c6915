"""Reading a saved lesson back as plain values."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import Q, QuerySet

from apps.content.models import Citation, DeckItem, Item, SourceRevision
from apps.lessons.models import Lesson

from .values import LessonContent, Range, TidbitDraft

Dependency = Item.prerequisites.through


def content_of(lesson: Lesson) -> LessonContent:
    """The values that would write this lesson again."""
    tidbits = _tidbits(lesson.deck.entries.all())
    return replace(_heading(lesson), tidbits=tuple(tidbit for _, tidbit in tidbits))


def contents_of(lesson: Lesson) -> list[LessonContent]:
    """Its tidbits by the text that they cite: the current one, then any earlier, newest first."""
    return _by_revision(lesson, lesson.deck.entries.all())


def binned_of(lesson: Lesson) -> list[LessonContent]:
    """The same of its tidbits in the bin."""
    return [each for each in _by_revision(lesson, binned_entries(lesson)) if each.tidbits]


def binned_entries(lesson: Lesson) -> QuerySet[DeckItem]:
    return DeckItem.with_bin.filter(former_deck=lesson.deck_id, bin_entry__emptied=False)


def origin_of(item: Item) -> str:
    return item.origin.partition(":")[2]


def _heading(lesson: Lesson) -> LessonContent:
    return LessonContent(
        form=lesson.form,
        text=lesson.revision.text if lesson.revision else "",
        tidbits=(),
        title=lesson.title,
        author=lesson.author,
        language=lesson.deck.back_language,
        headings=tuple(lesson.headings.splitlines()),
    )


def _by_revision(lesson: Lesson, entries: QuerySet[DeckItem]) -> list[LessonContent]:
    groups: defaultdict[int | None, list[TidbitDraft]] = defaultdict(list)
    for revision_id, tidbit in _tidbits(entries):
        groups[revision_id or lesson.revision_id].append(tidbit)
    current = replace(_heading(lesson), tidbits=tuple(groups.pop(lesson.revision_id, ())))
    texts = SourceRevision.objects.filter(id__in=[pk for pk in groups if pk]).order_by("-number")
    earlier = (
        replace(current, text=text, tidbits=tuple(groups[pk]))
        for pk, text in texts.values_list("pk", "text")
    )
    return [current, *earlier]


def _tidbits(entries: QuerySet[DeckItem]) -> list[tuple[int | None, TidbitDraft]]:
    """Each with the revision that it cites. Only a tidbit in the bin builds on one that is."""
    item_ids = entries.values("item")
    spans: dict[int, list[Range]] = defaultdict(list)
    revisions = {}
    citations = Citation.objects.filter(item__in=item_ids).order_by("span__start")
    for item_id, revision_id, start, end in citations.values_list(
        "item", "span__revision", "span__start", "span__end"
    ):
        spans[item_id].append((start, end))
        revisions[item_id] = revision_id
    depends_on: dict[int, list[str]] = defaultdict(list)
    is_known = Q(to_item__bin_entry=None) | Q(from_item__bin_entry__isnull=False)
    links = Dependency.objects.filter(is_known, from_item__in=item_ids).order_by("id")
    for item_id, origin in links.values_list("from_item", "to_item__origin"):
        depends_on[item_id].append(origin.partition(":")[2])
    return [
        (revisions.get(each.item_id), _tidbit(each, spans[each.item_id], depends_on[each.item_id]))
        for each in entries.select_related("item__tidbit").order_by("position", "item")
    ]


def _tidbit(entry: DeckItem, spans: list[Range], depends_on: list[str]) -> TidbitDraft:
    item = entry.item
    return TidbitDraft(
        origin=origin_of(item),
        concept=item.front,
        definition=item.back,
        spans=tuple(spans),
        depends_on=tuple(depends_on),
        stanza=entry.stanza,
        notes=item.notes,
        tags=tuple(item.tag_list),
        difficulty=item.tidbit.difficulty,
        by_hand=item.tidbit.by_hand,
        by_model=item.tidbit.by_model,
        run_id=item.run_id,
        choices=tuple(item.choices),
        rubric=item.rubric,
    )
