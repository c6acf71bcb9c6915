import json
from dataclasses import asdict, replace
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.practice.access import owned_exercise

from ..creation.access import owned_lesson
from ..exercises.state import StateForm, advance_state
from ..models import Lesson
from .events import events_of
from .forms import FullTuningForm, MixQuery, SectionForm, TuningForm
from .operations import start_lesson
from .tuning import Tuning


@require_POST
def start(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, form = owned_lesson(request, deck_id), SectionForm(request.POST)
    section = form.cleaned_data["section"] if form.is_valid() else None
    return redirect(start_lesson(lesson=lesson, section=section, now=timezone.now()))


def tune(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson = owned_lesson(request, deck_id)
    tuning = Tuning.of(lesson)
    form = FullTuningForm(posted(request), form=lesson.form, initial=asdict(tuning))
    if not form.is_valid():
        return render(request, "lessons/study/tune.html", {"lesson": lesson, "form": form})
    if "once" in request.POST:
        tuning = replace(tuning, **form.settings())
        return redirect(start_lesson(lesson=lesson, tuning=tuning, now=timezone.now()))
    Lesson.objects.filter(pk=lesson.pk).update(**form.settings())
    messages.success(request, "The lesson’s settings are saved.")
    return redirect("lessons:lesson", lesson.deck.uuid)


@require_GET
def mix(request: LearnerRequest) -> HttpResponse:
    """The default dots for a goal."""
    query = MixQuery(request.GET)
    if not query.is_valid():
        raise BadRequest("Unknown form or goal.")
    form = TuningForm(form=query.cleaned_data["form"], initial=query.cleaned_data)
    return render(request, "lessons/study/_mix.html", {"tuning": form})


@require_GET
def events(request: LearnerRequest, deck_id: UUID) -> StreamingHttpResponse:
    lesson = owned_lesson(request, deck_id)
    lines = (json.dumps(event, cls=DjangoJSONEncoder) + "\n" for event in events_of(lesson))
    name = f"{slugify(lesson.deck.name, allow_unicode=True) or 'lesson'}-events.jsonl"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(lines, content_type="application/x-ndjson", headers=headers)


@require_POST
def exercise_state(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    exercise, form = owned_exercise(request, exercise_id), StateForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Unknown state.")
    advance_state(exercise=exercise, **form.cleaned_data, now=timezone.now())
    return HttpResponse(status=204)
