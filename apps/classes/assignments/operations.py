"""What a teacher does with assignments."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.deck_names import joined, tidy_name, with_suffix
from apps.content.models import Deck, Item
from apps.content.operations import find_or_create_items
from apps.content.queries import deck_named
from apps.lessons.creation.gap_cards import gap_card
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import join_deck
from apps.notes.operations import write_notes

from ..copies.belongings import copy_belongings
from ..copies.decks import give_cards_like
from ..copies.subdecks import SETTINGS
from ..limits import MAX_ASSIGNED_ITEMS, MAX_ASSIGNMENTS
from ..models import Assignment, Membership, Team, Work
from ..privacy import shared_word
from ..queries import assignments_of, pupils_of, size_as_shared
from .contents import keep_current


class AssignmentError(Exception):
    """Its message is for the teacher."""


def assign(
    *,
    teacher: Membership,
    deck: Deck,
    title: str,
    now: datetime,
    part: Sequence[Item] | None = None,
    pupils: Collection[Membership] = (),
    **terms: Any,
) -> Assignment:
    """With no `pupils`, it is for all. A `part` becomes a deck beneath one named for the class."""
    with learner_lock(teacher.learner_id), transaction.atomic():  # A refusal undoes the part.
        team = Team.objects.select_for_update().get(pk=teacher.team_id)
        if assignments_of(team).count() >= MAX_ASSIGNMENTS:
            raise AssignmentError(
                f"A class can have {MAX_ASSIGNMENTS} assignments. Delete an old one."
            )
        if part is not None:
            deck = _deck_of(part, teacher.learner, joined([team.name, title]), like=deck, now=now)
        assignment = teacher.assignments.create(deck=deck, title=title, created_at=now, **terms)
        if size_as_shared(deck) > MAX_ASSIGNED_ITEMS:
            raise AssignmentError(
                f"That is over {MAX_ASSIGNED_ITEMS:,} cards. Assign a part of it."
            )
        keep_current([assignment], teacher.learner)
        if not assignment.size:
            raise AssignmentError(
                "None of these cards has a short written answer that can be marked."
            )
        give_to(assignment=assignment, pupils=pupils)
    return assignment


@transaction.atomic
def change(*, assignment: Assignment, pupils: Collection[Membership], **terms: Any) -> None:
    Team.objects.select_for_update().get(pk=assignment.teacher.team_id)
    vars(assignment).update(terms)
    assignment.save(update_fields=list(terms))
    give_to(assignment=assignment, pupils=pupils)


def give_to(*, assignment: Assignment, pupils: Collection[Membership]) -> None:
    """Whoever has begun it keeps it, so that no result is lost."""
    assignment.is_for_all = not pupils
    assignment.save(update_fields=["is_for_all"])
    pupils = pupils or list(pupils_of(assignment.teacher.team))
    assignment.work.filter(answers=None, out_of=0).exclude(pupil__in=pupils).delete()
    work = (Work(pupil=each, assignment=assignment) for each in pupils)
    Work.objects.bulk_create(work, ignore_conflicts=True)


def _deck_of(
    items: Sequence[Item], owner: Learner, name: str, *, like: Deck, now: datetime
) -> Deck:
    """The teacher's own cards are in it as they are, so a correction to one reaches the class."""
    name = tidy_name(name)
    names = (with_suffix(name, f" ({number})" if number > 1 else "") for number in count(1))
    settings = {each: getattr(like, each) for each in SETTINGS}
    free = next(each for each in names if not deck_named(owner, each))
    deck = create_deck(owner=owner, name=free, now=now, **settings)
    own = [each for each in items if each.owner_id == owner.pk and each.kind == Item.Kind.WORD]
    join_deck(deck=deck, item_ids=[each.pk for each in own])
    for item in (each for each in items if each not in own):
        _add_copy(item, deck, now)
    return deck


def _add_copy(item: Item, deck: Deck, now: datetime) -> None:
    """Of another teacher's card, or of a lesson's."""
    is_word = item.kind == Item.Kind.WORD
    draft = shared_word(item.as_draft()) if is_word else gap_card(item.front, item.back)
    is_new = not deck.owner.items.filter(fingerprint=draft.fingerprint).exists()
    languages = (item.front_language, item.back_language)
    [pk] = find_or_create_items(
        owner=deck.owner, drafts=[draft], kind=Item.Kind.WORD, languages=languages, now=now
    )
    if is_word and is_new:
        copy_belongings(deck=deck, pairs={item.pk: pk})
        give_cards_like(deck, deck, {item.pk: pk})
    write_notes(deck=deck, drafts=[draft], item_ids=[pk])
