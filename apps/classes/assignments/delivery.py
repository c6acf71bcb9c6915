"""Bringing assignments into a pupil's Library, and keeping them as the teacher has them.

It happens as the pupil opens Today, under their own lock, so assigning writes to no pupil's data.
"""

from contextlib import suppress
from datetime import date, datetime, timedelta

from django.core.exceptions import ObjectDoesNotExist

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck
from apps.leitner.exams.pacing import Goal
from apps.leitner.operations import change_settings

from ..copies.jobs import job_on
from ..copies.operations import (
    OriginalChangedError,
    copy_deck,
    plan_update,
    start_update,
    take_update,
)
from ..models import CopiedItem, Copy, Work
from ..queries import copies_of, copy_of, work_of
from .contents import keep_current
from .counting import days_right

SHOWN_WHILE_OVERDUE = timedelta(days=14)


def deliver(learner: Learner, now: datetime) -> list[Work]:
    """Returns what is on Today, the soonest first. With nothing new, it writes nothing."""
    if not learner.has_joined_class:
        return []
    today = learner.study_date(now)
    recent = work_of(learner).filter(assignment__due_on__gte=today - SHOWN_WHILE_OVERDUE)
    related = recent.select_related("assignment__deck", "pupil__team")
    work = list(related.order_by("assignment__due_on", "assignment"))
    version = [each.assignment.version for each in work]
    keep_current([each.assignment for each in work], learner)
    if version != [each.assignment.version for each in work]:
        work = list(related.order_by("assignment__due_on", "assignment"))  # It has been recounted.
    for each in work:
        # A test's cards, which hold its answers, come only as it starts.
        if each.version != each.assignment.version and not each.assignment.is_test:
            with suppress(ObjectDoesNotExist):  # The teacher has just taken it back.
                bring_up_to_date(each, learner, now)
    work = [each for each in work if each.assignment.due_on >= today or not each.is_done]
    _pace(learner, work, today)
    return work


def bring_up_to_date(work: Work, learner: Learner, now: datetime) -> Copy:
    """A large deck or change goes on in a job."""
    assignment = work.assignment
    with learner_lock(learner.pk):
        copy = copy_of(learner, assignment.deck_id)
        if copy is None:
            copy = copy_deck(original=assignment.deck, learner=learner, share=None, now=now)
        elif job_on(copy.deck) or not _update(copy, assignment.deck, now):
            return copy
        if not assignment.is_test and copy.deck.is_in_tree:
            # Pressing Known would count for nothing.
            unmarked = tree.with_all_beneath(copy.deck).filter(ask_by=Deck.AskBy.FLASHCARD)
            unmarked.update(ask_by=assignment.ask_by)
        work.version = assignment.version
        Work.objects.filter(pk=work.pk).update(version=work.version)
    return copy


def goals_in(deck: Deck) -> list[Goal]:
    """For each item, on how many more days its assignments need it answered rightly."""
    if not deck.owner.has_joined_class:
        return []
    on_it = work_of(deck.owner).filter(assignment__deck__copies__deck=deck)
    work = [each for each in on_it.select_related("assignment") if not each.assignment.is_test]
    taken = CopiedItem.objects.filter(copy__deck=deck, item__isnull=False)
    items, right = {str(key): pk for key, pk in taken.values_list("key", "item")}, days_right(work)
    return [
        Goal(items[key], days, each.assignment.due_on.toordinal())
        for each in work
        for key in items.keys() & each.assignment.keys
        if (days := each.assignment.days_needed - right[each.pk][key]) > 0
    ]


def _update(copy: Copy, original: Deck, now: datetime) -> bool:
    update = plan_update(original, copy)
    try:
        if not start_update(copy=copy, update=update, keep_removed=False, now=now):
            take_update(copy=copy, update=update, keep_removed=False, now=now)
    except OriginalChangedError:
        return False
    return True


def _pace(learner: Learner, work: list[Work], today: date) -> None:
    """Each deck gets an exam on its next date, or today if its work is overdue.

    One that the pupil has set themselves stands.
    """
    decks = dict(copies_of(learner).values_list("original", "deck"))
    wanted = {
        decks[each.deck_id]: (each.uuid, max(each.due_on, today))
        for each in (one.assignment for one in reversed(work))
        if not each.is_test and each.deck_id in decks
    }
    held = {}
    for deck_id, uuid, day in learner.exams.values_list("deck", "assignment", "date"):
        if uuid:
            held[deck_id] = uuid, day
        elif day >= today:
            wanted.pop(deck_id, None)
    if held == wanted:
        return
    with learner_lock(learner.pk):
        change_settings(learner=learner)  # Exams are found through that row.
        learner.exams.exclude(assignment=None).exclude(deck__in=wanted).delete()
        for deck_id in learner.decks.filter(pk__in=wanted).values_list("pk", flat=True):
            uuid, day = wanted[deck_id]
            learner.exams.update_or_create(
                deck_id=deck_id, defaults={"assignment": uuid, "date": day}
            )
