import logging
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.accounts.models import Learner
from apps.accounts.storage.faults import StorageFault, storage_fault
from apps.admin_console.storage.problems import Problem, current_problems

logger = logging.getLogger(__name__)

RAILWAY_CHECKER = "healthcheck.railway.app"


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Learner.objects.exists()
        problems = current_problems(timezone.now())
    except DatabaseError as error:
        logger.error("The database does not answer: %s", error)
        is_full = storage_fault(error) is StorageFault.FULL
        status = Problem.DATABASE_FULL.value if is_full else "no database"
        return JsonResponse({"status": status}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    passes = not problems or _only_asks_if_alive(request)
    return JsonResponse(
        {"status": problems[0].value if problems else "ok"},
        status=HTTPStatus.OK if passes else HTTPStatus.SERVICE_UNAVAILABLE,
    )


def _only_asks_if_alive(request: HttpRequest) -> bool:
    """A check that decides whether Mnemo runs at all must not shut the operator out."""
    return "alive" in request.GET or request.headers.get("Host") == RAILWAY_CHECKER
