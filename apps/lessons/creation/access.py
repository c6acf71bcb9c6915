from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest
from apps.content.models import Item, SourceRevision
from apps.lessons.models import Draft, Lesson, Statement

from .queries import drafts_of, lessons_of


def owned_lesson(request: LearnerRequest, deck_id: UUID) -> Lesson:
    return get_object_or_404(lessons_of(request.user), deck__uuid=deck_id)


def owned_source(request: LearnerRequest, deck_id: UUID) -> tuple[Lesson, SourceRevision]:
    lesson = owned_lesson(request, deck_id)
    if lesson.revision is None:
        raise Http404
    return lesson, lesson.revision


def owned_tidbit(request: LearnerRequest, item_id: UUID) -> tuple[Lesson, Item]:
    item = get_object_or_404(request.user.items, uuid=item_id, kind=Item.Kind.TIDBIT)
    return get_object_or_404(lessons_of(request.user), deck__items=item), item


def owned_draft(request: LearnerRequest, draft_id: UUID) -> Draft:
    return get_object_or_404(drafts_of(request.user), uuid=draft_id)


def owned_statement(request: LearnerRequest, statement_id: UUID) -> Statement:
    owned = Statement.objects.filter(question__lesson__in=lessons_of(request.user))
    return get_object_or_404(owned, uuid=statement_id)
