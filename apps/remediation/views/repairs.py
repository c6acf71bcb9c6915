from contextlib import suppress
from uuid import UUID

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.content.access import owned_item

from .. import queries
from ..access import owned_episode, owned_intervention
from ..causes import Cause
from ..evidence import is_being_missed
from ..forms import CauseForm
from ..models import ErrorEpisode, IllegalMove, Status
from ..neighbours import lookalikes
from ..operations.checking import open_check
from ..operations.faulty import set_aside
from ..operations.practising import confirm_cause, open_practice
from ..operations.preparing import prepare_steps
from ..operations.suggesting import ask_why, skip_question

MOST_LISTED = 50
MOST_UNEXPLAINED = 10
RESOLVED_A_PAGE = 20
MOST_RIVALS = 8


@never_cache
@require_GET
def mistakes(request: LearnerRequest) -> HttpResponse:
    learner = request.user
    resolved = Paginator(queries.resolved(learner), RESOLVED_A_PAGE)
    context = {
        "today": learner.study_date(timezone.now()),
        "under_repair": queries.under_repair(learner)[:MOST_LISTED],
        "unexplained": queries.unexplained(learner)[:MOST_UNEXPLAINED],
        "page": resolved.get_page(request.GET.get("page")),
        "pairs": queries.confused_pairs(learner),
        "outcomes": queries.outcomes_by_cause(learner),
        "record": queries.suggestion_record(learner),
    }
    return render(request, "remediation/mistakes.html", context)


@require_POST
def start(request: LearnerRequest) -> HttpResponse:
    """Where the board's toast leads."""
    waiting = queries.waiting(request.user, timezone.now())
    if unpractised := waiting.filter(status=Status.CAUSE_CONFIRMED).order_by("id").first():
        return _to_practice(unpractised)
    return redirect("remediation:mistakes")


@require_POST
def why(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    item = owned_item(request, item_id)
    if not is_being_missed(item):  # The page that asked is older than an undo or a check.
        if request.htmx:
            return render(request, "remediation/_nothing_missed.html")
        return redirect("remediation:mistakes")
    episode = ask_why(item=item, now=timezone.now())
    return _show(request, episode) if request.htmx else redirect(episode)


@never_cache
@require_GET
def detail(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    return _show(request, owned_episode(request, episode_id))


@require_GET
def rivals(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    episode, query = owned_episode(request, episode_id), request.GET.get("q", "")
    context = {"episode": episode, "q": query}
    context["rivals"] = lookalikes(episode.item, query)[:MOST_RIVALS]
    page = "remediation/_rivals.html" if request.htmx else "remediation/rivals.html"
    return render(request, page, context)


@require_POST
def confirm(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    episode, now = owned_episode(request, episode_id), timezone.now()
    form = CauseForm(episode, request.POST)
    if not form.is_valid():
        raise BadRequest("Unknown cause.")
    cause, rival = form.cleaned_data["cause"], form.cleaned_data["rival"]
    if cause == Cause.MIXED_UP and rival is None:
        return redirect("remediation:rivals", episode.uuid)
    with suppress(IllegalMove):  # Another tab got there first. The next page shows how it stands.
        if cause == Cause.FAULTY:
            set_aside(episode=episode, now=now)
        else:
            confirm_cause(episode=episode, cause=cause, rival=rival, now=now)
    return _to_practice(episode)


@require_POST
def skip(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    skip_question(episode=owned_episode(request, episode_id), now=timezone.now())
    return HttpResponse() if request.htmx else redirect("remediation:mistakes")


@require_POST
def practise(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    return _to_practice(owned_episode(request, episode_id))


@require_POST
def check(request: LearnerRequest, episode_id: UUID) -> HttpResponse:
    episode = owned_episode(request, episode_id)
    try:
        return redirect(open_check(episode=episode, now=timezone.now()))
    except IllegalMove:
        return redirect(episode)


@require_POST
def without_model(request: LearnerRequest, intervention_id: UUID) -> HttpResponse:
    intervention = owned_intervention(request, intervention_id)
    if intervention.session:
        prepare_steps(intervention=intervention)
    return _to_practice(intervention.episode)


def _to_practice(episode: ErrorEpisode) -> HttpResponse:
    try:
        return redirect(open_practice(episode=episode, now=timezone.now()))
    except IllegalMove:
        return redirect(episode)


def _show(request: LearnerRequest, episode: ErrorEpisode) -> HttpResponse:
    page = "remediation/_episode.html" if request.htmx else "remediation/episode.html"
    today = request.user.study_date(timezone.now())
    return render(request, page, {"episode": episode, "today": today, "alone": not request.htmx})
