from collections.abc import Sized
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.accounts.outbox import as_refusal, refused

from ..access import owned_card_set, owned_judgement
from ..card_sets import CardSet
from ..figures import GRADED
from ..forms import OverturnForm
from ..models import Session
from ..operations.judgements import overturn
from . import operations
from .forms import AnswersForm, PaperForm
from .planner import Options, PracticeTest
from .queries import Score, marked_questions, open_questions, scores_of

HANDED_IN = "This test had been handed in already, so later changes to its answers do not count."


def _owned_paper(request: LearnerRequest, session_id: UUID) -> Session:
    """With its marking finished, if it has been handed in."""
    session = get_object_or_404(request.user.sessions, uuid=session_id, kind=PracticeTest.kind)
    operations.finish_marking(session=session, now=timezone.now())
    return session


@locks_itself
def new(request: LearnerRequest) -> HttpResponse:
    card_set, form = owned_card_set(request, request.GET), PaperForm(posted(request))
    context: dict[str, Any] = {"card_set": card_set, "form": form}
    if form.is_valid():
        try:
            session = operations.set_paper(
                card_set=card_set, now=timezone.now(), **form.cleaned_data
            )
        except operations.NoQuestions as refusal:
            context["problem"] = str(refusal)
        else:
            if "print" not in request.POST:
                return redirect("practice:paper", session.uuid)
            operations.open_key(session=session)
            return redirect("practice:print_paper", session.uuid)
    return render(request, "practice/papers/new.html", context)


@never_cache
@require_safe
def paper(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session = _owned_paper(request, session_id)
    if session.ended_at:
        questions = marked_questions(session)
        return _page(request, "practice/papers/results.html", session, questions, _score(session))
    drafts = Options.of(session).drafts
    drafted = [(each, drafts.get(each.position, "")) for each in open_questions(session)]
    return _page(request, "practice/papers/paper.html", session, drafted)


@locks_itself
@require_POST
def keep_drafts(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session = _owned_paper(request, session_id)
    form = AnswersForm(request.POST, questions=open_questions(session))
    if not form.is_valid():
        return refused(form.problem)
    reply = HttpResponse(status=204)
    is_kept = operations.keep_drafts(session=session, drafts=form.drafts)
    return reply if is_kept else as_refusal(reply, HANDED_IN)


@locks_itself
@require_POST
def hand_in(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session = _owned_paper(request, session_id)
    form = AnswersForm(request.POST, questions=open_questions(session))
    if not form.is_valid():
        operations.keep_drafts(session=session, drafts=form.drafts)
        messages.error(request, f"It was not handed in. {form.problem}")
    elif not operations.hand_in(session=session, drafts=form.drafts, now=timezone.now()):
        messages.info(request, HANDED_IN)
    page = redirect("practice:paper", session.uuid)
    return HttpResponseClientRedirect(page.url) if request.htmx else page


@require_POST
def overturn_verdict(request: LearnerRequest, judgement_id: UUID) -> HttpResponse:
    judgement, form = owned_judgement(request, judgement_id), OverturnForm(request.POST)
    exercise = judgement.attempt.exercise
    session = exercise.session
    if session.kind != PracticeTest.kind or Options.of(session).is_set:
        raise Http404
    if not form.is_valid() or not {form.cleaned_data["verdict"], judgement.verdict} <= {*GRADED}:
        raise BadRequest("Unknown verdict.")
    overturn(judgement=judgement, verdict=form.cleaned_data["verdict"], now=timezone.now())
    [marked] = (each for each in marked_questions(session) if each.exercise == exercise)
    context = {"session": session, "marked": marked} | _score(session)
    return render(request, "practice/papers/_overturned.html", context)


@never_cache
def print_paper(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    """Until it is handed in, the key is there only after a POST has asked for it."""
    session = _owned_paper(request, session_id)
    if request.method == "POST":
        operations.open_key(session=session)
        return redirect("practice:print_paper", session.uuid)
    questions = [each.exercise for each in marked_questions(session)] or open_questions(session)
    has_key = bool(session.ended_at) or Options.of(session).key_seen
    return _page(request, "practice/papers/print.html", session, questions, {"has_key": has_key})


def _page(
    request: LearnerRequest,
    template: str,
    session: Session,
    questions: Sized,
    more: dict[str, Any] | None = None,
) -> HttpResponse:
    context = {
        "session": session,
        "title": PracticeTest().title(session),
        "options": Options.of(session),
        "questions": questions,
        "deleted": session.expected - len(questions),
    }
    return render(request, template, context | (more or {}))


def _score(session: Session) -> dict[str, Any]:
    misses = CardSet(session.owner, missed_in=session.uuid)
    return {
        "score": scores_of([session]).get(session.pk, Score.of([])),
        "misses": misses,
        "miss_count": misses.askable(timezone.now()).count(),
        "again": None if CardSet.has_lost_deck(session) else CardSet.of(session).after(session),
    }
