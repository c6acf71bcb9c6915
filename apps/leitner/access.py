from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .models import Exam, Holiday


def owned_exam(request: LearnerRequest, exam_id: UUID) -> Exam:
    exams = request.user.exams.filter(deck__bin_entry=None).select_related("deck", "search")
    return get_object_or_404(exams, uuid=exam_id)


def owned_holiday(request: LearnerRequest, holiday_id: UUID) -> Holiday:
    return get_object_or_404(request.user.holidays, uuid=holiday_id)
