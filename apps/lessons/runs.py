"""The model runs that drafts and sessions name inside JSON, where no foreign key shows it."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q
from pydantic import TypeAdapter

from apps.memory.models import Card
from apps.practice.models import Session

from .models import Draft
from .study.planner import Entry, LessonPlanner

AGENDA = TypeAdapter(list[Entry])


def runs_in_drafts(*, learner_id: int) -> Q:
    found = Draft.objects.filter(owner=learner_id).values_list("found", flat=True)
    tidbits = (tidbit for content in found for tidbit in content.get("tidbits", ()))
    return Q(pk__in={tidbit["run_id"] for tidbit in tidbits if tidbit.get("run_id")})


def runs_in_sessions(*, learner_id: int) -> Q:
    """Those that write wrong choices, for as long as the tidbit that they are about exists."""
    sessions = Session.objects.filter(owner=learner_id, kind=LessonPlanner.kind).exclude(deck=None)
    card_by_run: dict[UUID, UUID] = {}
    for agenda in sessions.values_list("options__agenda", flat=True).iterator():
        with suppress(ValueError, IndexError):  # An account file may have brought any JSON.
            entries = AGENDA.validate_python(agenda)
            card_by_run |= {UUID(each.run): UUID(each.cards[0]) for each in entries if each.run}
    cards = Card.with_bin.filter(owner=learner_id, uuid__in=set(card_by_run.values()))
    held = set(cards.values_list("uuid", flat=True))
    return Q(uuid__in=[run for run, card in card_by_run.items() if card in held])
