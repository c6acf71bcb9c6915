from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.leitner.models import MAX_DAILY_CARDS
from apps.practice.access import owned_exercise
from apps.practice.models import Session
from apps.practice.player import show_next
from apps.tracks.access import owned_track
from apps.tracks.course import Course
from apps.tracks.forms import AssumeForm
from apps.tracks.models import Placement
from apps.tracks.operations.course import assume_word, set_words_per_day

from .exercises import TYPES
from .operations import (
    MORE_WORDS,
    flag_example,
    go_on_without_listening,
    learn_word,
    start_sitting,
)
from .planner import CoursePlanner, course_of


class PaceForm(forms.Form):
    new_per_day = forms.IntegerField(
        label="New words a day", min_value=0, max_value=MAX_DAILY_CARDS
    )


@never_cache
@require_http_methods(["GET", "POST"])
def page(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track, now = owned_track(request, track_id), timezone.now()
    course = Course(track, now)
    form = PaceForm(posted(request), initial={"new_per_day": course.new_per_day})
    if form.is_valid():
        set_words_per_day(track=track, count=form.cleaned_data["new_per_day"], now=now)
        messages.success(request, "The pace is saved.")
        return redirect(track)
    context = {
        "track": track,
        "course": course,
        "form": form,
        "more_words": MORE_WORDS,
        "is_placed": Placement.objects.filter(track=track).exclude(finished_at=None).exists(),
    }
    return render(request, "drills/course/page.html", context)


@require_POST
def start(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    return redirect(start_sitting(track=track, now=timezone.now(), more="more" in request.POST))


@require_POST
def take_word(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    """The learner will learn the word that is being taught, knows it, or does not want it."""
    session, now = _owned_sitting(request, session_id), timezone.now()
    course, form = course_of(session, now), AssumeForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Name a word.")
    word, reason = form.cleaned_data["word"], form.cleaned_data["reason"]
    if course and reason:
        assume_word(track=course.track, word=word, reason=reason, now=now)
    elif course and course.deck and not session.ended_at:
        learn_word(session=session, course=course, word=word)
    return show_next(request, session, now)


@require_POST
def stop_listening(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session = _owned_sitting(request, session_id)
    go_on_without_listening(session=session)
    return show_next(request, session, timezone.now())


@require_POST
def flag(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    exercise, now = owned_exercise(request, exercise_id), timezone.now()
    if exercise.type not in [each.name for each in TYPES]:
        raise Http404
    flag_example(exercise=exercise, now=now)
    return show_next(request, exercise.session, now)


def _owned_sitting(request: LearnerRequest, session_id: UUID) -> Session:
    return get_object_or_404(request.user.sessions, kind=CoursePlanner.kind, uuid=session_id)
