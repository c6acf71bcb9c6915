import json
from dataclasses import asdict

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself

from .shell import WORKER, shell
from .stock import stock_of


@login_not_required
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker controls only the paths beneath its own."""
    script = f"const SHELL = {json.dumps(asdict(shell()))};\n{WORKER.read_text('utf-8')}"
    return HttpResponse(script, "text/javascript; charset=utf-8")


@login_not_required
@require_safe
def shell_page(request: HttpRequest, template: str) -> HttpResponse:
    """Rendered without the request, so that it holds nothing of any learner."""
    return HttpResponse(render_to_string(template))


@locks_itself  # It writes only an exam's plan for the day.
@gzip_page
@require_POST
def stock(request: LearnerRequest) -> HttpResponse:
    held, held_ways = (set(request.POST.get(name, "").split()) for name in ("held", "held_ways"))
    return JsonResponse(stock_of(request.user, timezone.now(), held=held, held_ways=held_ways))
