"""Writing a lesson from plain values, reading it back as such, and updating it."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db import transaction

from apps.accounts.models import Learner
from apps.content.bulk import insert_rows, update_rows
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.models import Citation, Deck, Item, SourceRevision, SourceSpan
from apps.lessons.models import Lesson, Tidbit
from apps.memory.operations.binning import delete_deck, remove_items
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.operations.items import add_items
from apps.memory.schedulers.adaptive import Adaptive

from .values import LessonContent, Provenance, Range, TidbitDraft

Dependency = Item.prerequisites.through
WORDING_FIELDS = ("front", "back", "notes", "rubric", "run_id")
PASTED = Provenance()


@transaction.atomic
def write_lesson(
    *,
    owner: Learner,
    name: str,
    content: LessonContent,
    now: datetime,
    provenance: Provenance = PASTED,
    **tuning: Any,
) -> Lesson:
    """Writes deck, source, items, cards and citations, or nothing if `content.check()` fails.

    `tuning` is further fields of `Lesson`, of which `goal` is required.
    """
    deck = create_deck(
        owner=owner, name=name, now=now, kind=Deck.Kind.LESSON, scheduler=Adaptive.name
    )
    revision = None
    if content.text:
        source = owner.sources.create(
            kind=provenance.kind, name=provenance.name, url=provenance.url, created_at=now
        )
        revision = source.revisions.create(
            text=content.text, run_id=provenance.run_id, created_at=now
        )
    lesson = Lesson.objects.create(deck=deck, revision=revision, form=content.form, **tuning)
    return update_lesson(lesson=lesson, content=content, now=now)


@transaction.atomic
def update_lesson(*, lesson: Lesson, content: LessonContent, now: datetime) -> Lesson:
    """Makes the lesson say what `content` says, and returns it afresh.

    A changed text becomes the next revision. A tidbit whose origin the lesson already has keeps
    its item, and so its history; one that `content` lacks is deleted.
    """
    content.check()
    lesson = locked(lesson)
    if bool(content.text) != bool(lesson.revision):
        raise ValueError("A lesson can neither gain nor lose its source.")
    if lesson.revision and lesson.revision.text != content.text:
        lesson.revision = lesson.revision.source.revisions.create(
            number=lesson.revision.number + 1, text=content.text, created_at=now
        )
    lesson.form, lesson.title, lesson.author = content.form, content.title, content.author
    lesson.save()
    deck = lesson.deck
    deck.front_language = deck.back_language = content.language
    save_deck(deck=deck)

    drafts = [_item_draft(deck, tidbit) for tidbit in content.tidbits]
    item_ids = add_items(deck=deck, drafts=drafts, now=now, kind=Item.Kind.TIDBIT).item_ids
    remove_items(deck=deck, items=Item.objects.exclude(id__in=item_ids), now=now)
    tidbits = dict(zip(item_ids, content.tidbits, strict=True))
    _write_wording(deck, dict(zip(item_ids, drafts, strict=True)))
    _write_structure(deck, tidbits)
    if lesson.revision:
        _write_citations(lesson.revision, tidbits)
    return lesson


def content_of(lesson: Lesson) -> LessonContent:
    """The values that would write this lesson again."""
    entries = lesson.deck.entries.select_related("item__tidbit").order_by("position")
    origins = {entry.item_id: origin_of(entry.item) for entry in entries}
    spans: dict[int, list[Range]] = defaultdict(list)
    citations = Citation.objects.filter(item__in=origins).order_by("span__start")
    for item_id, start, end in citations.values_list("item", "span__start", "span__end"):
        spans[item_id].append((start, end))
    depends_on: dict[int, list[str]] = defaultdict(list)
    links = Dependency.objects.filter(from_item__in=origins).order_by("id")
    for item_id, prerequisite in links.values_list("from_item", "to_item"):
        if prerequisite in origins:
            depends_on[item_id].append(origins[prerequisite])
    tidbits = (
        TidbitDraft(
            origin=origins[entry.item_id],
            concept=entry.item.front,
            definition=entry.item.back,
            spans=tuple(spans[entry.item_id]),
            depends_on=tuple(depends_on[entry.item_id]),
            stanza=entry.stanza,
            notes=entry.item.notes,
            tags=tuple(entry.item.tag_list),
            difficulty=entry.item.tidbit.difficulty,
            by_hand=entry.item.tidbit.by_hand,
            by_model=entry.item.tidbit.by_model,
            run_id=entry.item.run_id,
            choices=tuple(entry.item.choices),
            rubric=entry.item.rubric,
        )
        for entry in entries
    )
    return LessonContent(
        form=lesson.form,
        text=lesson.revision.text if lesson.revision else "",
        tidbits=tuple(tidbits),
        title=lesson.title,
        author=lesson.author,
        language=lesson.deck.back_language,
    )


@transaction.atomic
def delete_lesson(*, lesson: Lesson, now: datetime) -> None:
    delete_deck(deck=lesson.deck, now=now)


def locked(lesson: Lesson) -> Lesson:
    return Lesson.objects.select_for_update(no_key=True).get(pk=lesson.pk)


def origin_of(item: Item) -> str:
    return item.origin.partition(":")[2]


def _item_draft(deck: Deck, tidbit: TidbitDraft) -> ItemDraft:
    return ItemDraft(
        front=tidbit.concept,
        back=tidbit.definition,
        notes=tidbit.notes,
        tags=tidbit.tags,
        # Two lessons on one text share no items, since each cites its own revision.
        origin=f"{deck.uuid.hex}:{tidbit.origin}",
        run_id=tidbit.run_id,
        choices=tidbit.choices,
        rubric=tidbit.rubric,
    )


def _write_wording(deck: Deck, drafts: dict[int, ItemDraft]) -> None:
    for item in deck.items.all():
        draft = drafts[item.pk]
        wording = {name: getattr(draft, name) for name in WORDING_FIELDS}
        wording |= {"tags": joined_tags(draft.tags), "choices": list(draft.choices)}
        if any(getattr(item, name) != value for name, value in wording.items()):
            vars(item).update(wording)
            item.save()


def _write_structure(deck: Deck, tidbits: dict[int, TidbitDraft]) -> None:
    entries = {entry.item_id: entry for entry in deck.entries.all()}
    for position, (item_id, tidbit) in enumerate(tidbits.items(), 1):
        entries[item_id].position, entries[item_id].stanza = position, tidbit.stanza
    update_rows(list(entries.values()), ("position", "stanza"))

    Tidbit.objects.bulk_create(
        (
            Tidbit(
                item_id=item_id,
                difficulty=tidbit.difficulty,
                by_hand=tidbit.by_hand,
                by_model=tidbit.by_model,
            )
            for item_id, tidbit in tidbits.items()
        ),
        update_conflicts=True,
        unique_fields=["item"],
        update_fields=["difficulty", "by_hand", "by_model"],
    )

    ids = {tidbit.origin: item_id for item_id, tidbit in tidbits.items()}
    links = (
        (item_id, ids[origin])
        for item_id, tidbit in tidbits.items()
        for origin in dict.fromkeys(tidbit.depends_on)
        if origin in ids
    )
    Dependency.objects.filter(from_item__in=tidbits).delete()
    insert_rows(Dependency, ("from_item", "to_item"), links)


def _write_citations(revision: SourceRevision, tidbits: dict[int, TidbitDraft]) -> None:
    cited = {(item_id, span) for item_id, tidbit in tidbits.items() for span in tidbit.spans}
    missing = {span for _, span in cited} - set(revision.spans.values_list("start", "end"))
    insert_rows(SourceSpan, ("start", "end"), sorted(missing), revision_id=revision.pk)
    ids = {(start, end): pk for pk, start, end in revision.spans.values_list("pk", "start", "end")}
    Citation.objects.filter(item__in=tidbits).delete()
    insert_rows(Citation, ("item", "span"), sorted((item, ids[span]) for item, span in cited))
