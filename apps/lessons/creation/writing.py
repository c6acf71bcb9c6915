"""Writing a lesson from plain values, and updating it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.models import BinEntry, Citation, Deck, DeckItem, Item, SourceRevision, SourceSpan
from apps.lessons.models import Form, Lesson, Tidbit
from apps.memory.operations.binning import remove_items
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.operations.items import add_items
from apps.memory.operations.restoring import restore_items
from apps.memory.schedulers.adaptive import Adaptive

from .sections import headings_above
from .stored import Dependency, binned_entries
from .values import LessonContent, Provenance, TidbitDraft

WORDING_FIELDS = ("front", "back", "notes", "rubric", "run_id")
PASTED = Provenance()


@contextmanager
def locked_lesson(lesson: Lesson) -> Iterator[Lesson]:
    """Takes the learner's lock and reads the lesson again. One in the bin does not exist."""
    with learner_lock(lesson.deck.owner_id):
        yield Lesson.objects.select_related("deck").get(pk=lesson.pk, deck__bin_entry=None)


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
    content.check()
    with learner_lock(owner.pk):
        deck = create_deck(
            owner=owner, name=name, now=now, kind=Deck.Kind.LESSON, scheduler=Adaptive.name
        )
        revision = write_source(owner, content.text, provenance, now) if content.text else None
        lesson = Lesson.objects.create(deck=deck, revision=revision, form=content.form, **tuning)
        _write(lesson, content, now)
    return lesson


def write_source(
    owner: Learner, text: str, provenance: Provenance, now: datetime
) -> SourceRevision:
    source = owner.sources.create(
        kind=provenance.kind, name=provenance.name, url=provenance.url, created_at=now
    )
    return source.revisions.create(text=text, run_id=provenance.run_id, created_at=now)


def update_lesson(*, lesson: Lesson, content: LessonContent, now: datetime) -> BinEntry | None:
    """Makes the lesson say what `content` says. Tidbits that this lacks go to the bin.

    A changed text becomes the next revision. A tidbit whose origin the lesson already has, even in
    the bin, keeps its item and so its history.
    """
    content.check()
    with locked_lesson(lesson) as lesson:
        if bool(content.text) != bool(lesson.revision):
            raise ValueError("A lesson can neither gain nor lose its source.")
        if lesson.revision and lesson.revision.text != content.text:
            lesson.revision = lesson.revision.source.revisions.create(
                number=lesson.revision.number + 1, text=content.text, created_at=now
            )
        deck = lesson.deck
        wanted = {_item_origin(deck, tidbit.origin) for tidbit in content.tidbits}
        binned = binned_entries(lesson).values_list("item", "item__origin")
        returning = [item_id for item_id, origin in binned if origin in wanted]
        needed_by = Dependency.objects.filter(to_item__in=returning, from_item__bin_entry=None)
        links = list(needed_by.values_list("from_item", "to_item"))
        if returning:
            restore_items(deck=deck, item_ids=returning, now=now)
        held = deck.items.values_list("id", "origin")
        leaving = Item.objects.filter(id__in=[pk for pk, origin in held if origin not in wanted])
        removal = remove_items(deck=deck, items=leaving, now=now)
        _write(lesson, content, now)
        if lesson.form != Form.POEM:
            _link_again(deck, links)
        return removal


def change_origins(*, lesson: Lesson, origins: Mapping[str, str]) -> None:
    """Gives tidbits, in the bin or out of it, the origins by which an update will name them."""
    deck = lesson.deck
    with learner_lock(deck.owner_id):
        for old, new in origins.items():
            fingerprint = ItemDraft("", "", origin=_item_origin(deck, old)).fingerprint
            for item in Item.with_bin.filter(owner=deck.owner_id, fingerprint=fingerprint):
                item.origin = _item_origin(deck, new)
                item.save()


def _write(lesson: Lesson, content: LessonContent, now: datetime) -> None:
    lesson.form, lesson.title, lesson.author = content.form, content.title, content.author
    lesson.headings = "\n".join(content.headings)
    lesson.save()
    deck = lesson.deck
    deck.front_language = deck.back_language = content.language
    save_deck(deck=deck)

    drafts = [_item_draft(deck, tidbit) for tidbit in content.tidbits]
    item_ids = add_items(deck=deck, drafts=drafts, now=now, kind=Item.Kind.TIDBIT).item_ids
    tidbits = dict(zip(item_ids, content.tidbits, strict=True))
    _write_wording(deck, dict(zip(item_ids, drafts, strict=True)))
    _write_structure(deck, tidbits, headings_above(content))
    _write_links(tidbits)
    if lesson.revision:
        write_citations(lesson.revision, tidbits)


def _item_origin(deck: Deck, origin: str) -> str:
    """Two lessons on one text share no items, since each cites its own revision."""
    return f"{deck.uuid.hex}:{origin}"


def _item_draft(deck: Deck, tidbit: TidbitDraft) -> ItemDraft:
    return ItemDraft(
        front=tidbit.concept,
        back=tidbit.definition,
        notes=tidbit.notes,
        tags=tidbit.tags,
        origin=_item_origin(deck, tidbit.origin),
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


def _write_structure(deck: Deck, tidbits: dict[int, TidbitDraft], headings: list[str]) -> None:
    entries = {entry.item_id: entry for entry in deck.entries.all()}
    moved = []
    for position, (item_id, tidbit) in enumerate(tidbits.items(), 1):
        entry = entries[item_id]
        if (entry.position, entry.stanza) != (position, tidbit.stanza):
            entry.position, entry.stanza = position, tidbit.stanza
            moved.append(entry)
    # Far quicker than `bulk_update`, and a new first line moves every other.
    DeckItem.objects.bulk_create(
        moved, update_conflicts=True, unique_fields=["id"], update_fields=["position", "stanza"]
    )

    Tidbit.objects.bulk_create(
        (
            Tidbit(
                item_id=item_id,
                difficulty=tidbit.difficulty,
                by_hand=tidbit.by_hand,
                by_model=tidbit.by_model,
                heading=heading,
            )
            for (item_id, tidbit), heading in zip(tidbits.items(), headings, strict=True)
        ),
        update_conflicts=True,
        unique_fields=["item"],
        update_fields=["difficulty", "by_hand", "by_model", "heading"],
    )


def _write_links(tidbits: dict[int, TidbitDraft]) -> None:
    """Links to and from tidbits in the bin are left alone, and so return with them."""
    ids = {tidbit.origin: item_id for item_id, tidbit in tidbits.items()}
    Dependency.objects.filter(from_item__in=tidbits, to_item__bin_entry=None).delete()
    Dependency.objects.bulk_create(
        Dependency(from_item_id=item_id, to_item_id=ids[origin])
        for item_id, tidbit in tidbits.items()
        for origin in dict.fromkeys(tidbit.depends_on)
        if origin in ids
    )


def _link_again(deck: Deck, links: list[tuple[int, int]]) -> None:
    """Content that was read while a tidbit was in the bin does not know what built on it."""
    positions = dict(deck.entries.values_list("item", "position")) if links else {}
    Dependency.objects.bulk_create(
        (
            Dependency(from_item_id=later, to_item_id=earlier)
            for later, earlier in links
            if later not in positions or positions[earlier] < positions[later]
        ),
        ignore_conflicts=True,
    )


def write_citations(revision: SourceRevision, tidbits: dict[int, TidbitDraft]) -> None:
    cited = {(item_id, span) for item_id, tidbit in tidbits.items() for span in tidbit.spans}
    missing = {span for _, span in cited} - set(revision.spans.values_list("start", "end"))
    SourceSpan.objects.bulk_create(
        SourceSpan(revision=revision, start=start, end=end) for start, end in sorted(missing)
    )
    ids = {(start, end): pk for pk, start, end in revision.spans.values_list("pk", "start", "end")}
    wanted = {(item_id, ids[span]) for item_id, span in cited}
    rows = Citation.objects.filter(item__in=tidbits).values_list("item", "span", "pk")
    held = {(item_id, span_id): pk for item_id, span_id, pk in rows}
    Citation.objects.filter(pk__in=[held[each] for each in held.keys() - wanted]).delete()
    Citation.objects.bulk_create(
        Citation(item_id=item_id, span_id=span_id)
        for item_id, span_id in sorted(wanted - held.keys())
    )
