from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from apps.accounts.models import Learner
from apps.llm.models import GenerationRun

from .jobs import CONNECTION_TEST

USAGE_DAYS = 30
USAGE_ROWS = 50
USAGE = {
    "calls": Count("pk"),
    "failed": Count("pk", filter=Q(status=GenerationRun.Status.FAILED)),
    "tokens_in": Sum("input_tokens"),
    "tokens_out": Sum("output_tokens"),
    "total_cost": Sum("cost"),
}


def find_learners(text: str) -> QuerySet[Learner]:
    matches = Q(email__icontains=text) | Q(display_name__icontains=text)
    return Learner.objects.filter(matches, forgotten_at=None).order_by("email")


def usage_by_day(now: datetime, email: str) -> list[Any]:
    calls = _recent_calls(now).filter(owner__email=email) if email else _recent_calls(now)
    return list(calls.values(day=TruncDate("started_at")).annotate(**USAGE).order_by("-day"))


def usage_by_learner(now: datetime) -> list[Any]:
    learners = _recent_calls(now).values("owner__email").annotate(**USAGE)
    return list(learners.order_by(F("tokens_in").desc(), "owner__email")[:USAGE_ROWS])


def last_connection_test(learner: Learner) -> GenerationRun | None:
    tests = learner.runs.filter(kind=CONNECTION_TEST.kind, retried_as=None, restored=False)
    return tests.order_by("pk").last()


def connection_tests(*, learner_id: int) -> Q:
    """They hold nothing of the learner's, and the console shows why the last one failed."""
    return Q(kind=CONNECTION_TEST.kind)


def _recent_calls(now: datetime) -> QuerySet[GenerationRun]:
    since = now - timedelta(days=USAGE_DAYS)
    return GenerationRun.objects.filter(started_at__gte=since, restored=False)
