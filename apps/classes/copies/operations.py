from collections.abc import Collection, Mapping
from datetime import datetime
from functools import partial
from hashlib import sha256
from itertools import chain, count
from typing import Any
from uuid import UUID

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.deck_names import name_key
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import BinEntry, Deck
from apps.jobs.models import Job
from apps.jobs.operations import start_job, withdraw_jobs
from apps.jobs.work import Task

from ..models import Copy, Share
from ..queries import copies_of, copy_of, decks_shared_with
from .decks import DeckUpdate
from .jobs import CopyDeck, UpdateCopy
from .lessons import LessonUpdate
from .parts import is_large, keys_to_add, keys_to_update
from .subdecks import Place, start_copy

Update = DeckUpdate | LessonUpdate


class OriginalChangedError(Exception):
    """It is no longer what the learner was shown."""


def plan_update(original: Deck, copy: Copy) -> Update:
    planner = LessonUpdate if original.kind == Deck.Kind.LESSON else DeckUpdate
    return planner(original, copy)


def version_of(update: Update) -> str:
    """Differs if the original has changed, so that nobody takes what they were not shown."""
    heading = update.marks if isinstance(update, LessonUpdate) else update.subdecks.places
    return digest_of(update.changes.marks, heading)


def digest_of(marks: Mapping[UUID, str], heading: str | Mapping[str, Place]) -> str:
    return sha256(f"{heading or ''}{marks}".encode()).hexdigest()


def copy_shared(*, share: Share, learner: Learner, now: datetime) -> Copy:
    """Makes the learner's copy or, if they have one, lets it get updates by this share."""
    return copy_deck(original=share.deck, learner=learner, share=share, now=now)


def copy_deck(*, original: Deck, learner: Learner, share: Share | None, now: datetime) -> Copy:
    """An assignment's has no share. That of a large deck starts empty, and a job fills it."""
    lesson = LessonUpdate(original) if original.kind == Deck.Kind.LESSON else None
    with learner_lock(learner.pk):
        # The share is its owner's row. Held, it cannot go before the copy that names it is saved.
        if share:
            Share.objects.select_for_update().get(pk=share.pk)
        if copy := copy_of(learner, original.pk):
            if share:
                Copy.objects.filter(pk=copy.pk).exclude(share=share).update(share=share)
            return copy
        start = lesson.start if lesson else partial(start_copy, original=original)
        deck = start(owner=learner, name=_name_for(learner, original), now=now)
        copy = Copy.objects.create(deck=deck, original=original, share=share, updated_at=now)
        decks = decks_shared_with(original).count()
        if not lesson and is_large(original, keys_to_add(original, copy), decks=decks):
            _start(CopyDeck, f"Copying “{deck}”", deck, now)
        else:
            update = lesson or DeckUpdate(original, copy)
            update.write(copy=copy, keep_removed=False, now=now)
    copy.refresh_from_db()
    return copy


def start_update(*, copy: Copy, update: Update, keep_removed: bool, now: datetime) -> Job | None:
    """The job that takes a large update. None if `take_update` will do."""
    if isinstance(update, LessonUpdate):
        return None
    if not is_large(update.original, _keys_of(update), decks=update.subdecks.changes):
        return None
    with learner_lock(copy.deck.owner_id):
        deck = _with_earlier_work_ended(copy, now).deck
        title, version = f"Updating “{deck}”", version_of(update)
        return _start(UpdateCopy, title, deck, now, version=version, keep_removed=keep_removed)


def take_update(
    *, copy: Copy, update: Update, keep_removed: bool, now: datetime
) -> BinEntry | None:
    """Returns what went to the bin. The update is read again, so that an edit since then stands."""
    with learner_lock(copy.deck.owner_id):
        copy = _with_earlier_work_ended(copy, now)
        original = Deck.objects.get(pk=update.original.pk)
        if isinstance(update, LessonUpdate):
            lesson = LessonUpdate(original, copy)
            if version_of(lesson) != version_of(update):
                raise OriginalChangedError
            return write(copy=copy, update=lesson, keep_removed=keep_removed, now=now)
        fresh = reread(original, copy, _keys_of(update), update.changes.marks)
        if fresh.subdecks.places != update.subdecks.places:
            raise OriginalChangedError
        entry = write(copy=copy, update=fresh, keep_removed=keep_removed, now=now)
        fresh.subdecks.finish(now, keep_removed=keep_removed)
        return entry


def reread(
    original: Deck, copy: Copy, keys: Collection[UUID], shown: Mapping[UUID, str]
) -> DeckUpdate:
    """The update of those items, provided that they still have the marks that were shown."""
    update = DeckUpdate(original, copy, keys)
    if any(update.changes.marks.get(key) != shown.get(key) for key in keys):
        raise OriginalChangedError
    return update


def write(
    *, copy: Copy, update: Update, keep_removed: bool = False, now: datetime
) -> BinEntry | None:
    Copy.objects.filter(pk=copy.pk).update(updated_at=now)
    return update.write(copy=copy, keep_removed=keep_removed, now=now)


def _keys_of(update: DeckUpdate) -> list[UUID]:
    return keys_to_update(update.changes.marks, update.ledger.marks)


def _with_earlier_work_ended(copy: Copy, now: datetime) -> Copy:
    """The copy, read again."""
    withdraw_jobs(jobs=Job.objects.of(CopyDeck, UpdateCopy).about(copy.deck), now=now)
    return copies_of(copy.deck.owner).get(pk=copy.pk)


def _start(task: type[Task], title: str, deck: Deck, now: datetime, **arguments: Any) -> Job:
    return start_job(
        task=task,
        owner_id=deck.owner_id,
        title=title,
        arguments={"deck_id": deck.pk, **arguments},
        subject=deck,
        is_large=True,
        now=now,
    )


def _name_for(learner: Learner, original: Deck) -> str:
    """The decks above the original are its owner's own business."""
    taken = {name.casefold() for name in learner.decks.values_list("name", flat=True)}
    name = original.short_name
    suffixes = chain(["", " (copy)"], (f" (copy {number})" for number in count(2)))
    names = (name[: MAX_DECK_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(each for each in names if taken.isdisjoint([each.casefold(), name_key(each)]))
