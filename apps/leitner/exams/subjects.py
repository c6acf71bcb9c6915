"""Which cards an exam is on."""

from datetime import datetime

from django.conf import settings
from django.db.models import Q
from django.utils.module_loading import import_string

from apps.accounts.locking import learner_lock
from apps.content.batches import batches
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.search.queries import SearchError, find_cards
from apps.search.syntax import parse, terms_in

from ..models import Exam
from .pacing import Goal

Kept = Exam.kept_cards.through
PASSING_KEYWORDS = {"added", "edited", "introduced", "is", "prop", "rated"}
LASTING_TERMS = {"is:suspended", "is:duplicate"}


def cards_of(exam: Exam, now: datetime) -> CardQuerySet:
    """Those that can be asked: none that is suspended, in a paused deck or in the bin."""
    if exam.is_resting:
        return Card.objects.none()
    if exam.is_on_lesson:
        servable: CardQuerySet = import_string(settings.LESSON_CARDS)([exam.deck])
        return servable
    return (
        named_by(exam, now).filter(review_deck__isnull=False).exclude(status=Card.Status.SUSPENDED)
    )


def goals_of(exam: Exam) -> list[Goal]:
    goals: list[Goal] = import_string(settings.ASSIGNED_GOALS)(exam.deck) if exam.deck else []
    return goals


def named_by(exam: Exam, now: datetime) -> CardQuerySet:
    if exam.deck:
        return Card.objects.asked_by(exam.deck)
    matches = _matches(exam, now)
    if not exam.search or exam.kept_for != exam.search.query:
        return matches
    kept = Kept.objects.filter(exam=exam).values("card")
    return Card.objects.filter(Q(id__in=kept) | Q(id__in=matches.values("id")))


def keep_matches(exam: Exam, now: datetime) -> None:
    """A card stays in the exam when study or time ends its match."""
    query = exam.search.query if exam.search and _changes_with_study(exam.search.query) else ""
    if not query and not exam.kept_for:
        return
    row, kept = Exam.objects.filter(pk=exam.pk), Kept.objects.filter(exam=exam)
    with learner_lock(exam.owner_id):
        if row.exclude(kept_for=query).update(kept_for=query):
            kept.delete()
        if query and row.exists():
            missing = _matches(exam, now).exclude(id__in=kept.values("card"))
            for batch in batches(list(missing.values_list("id", flat=True))):
                Kept.objects.bulk_create(Kept(exam_id=exam.pk, card_id=pk) for pk in batch)
    exam.kept_for = query


def _changes_with_study(query: str) -> bool:
    try:
        terms = [term for term in terms_in(parse(query)) if term.text.lower() not in LASTING_TERMS]
    except SearchError:
        return False
    return any(term.name.lower() in PASSING_KEYWORDS for term in terms)


def _matches(exam: Exam, now: datetime) -> CardQuerySet:
    assert exam.search is not None
    try:
        return find_cards(exam.owner, exam.search.query, now)
    except SearchError:  # It came from an account file.
        return Card.objects.none()
