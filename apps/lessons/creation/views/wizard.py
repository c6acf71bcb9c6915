"""From the material to the processing. The preview is in `preview`."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.jobs.models import Job
from apps.jobs.operations import end_if_dead
from apps.lessons.models import Draft, Form
from apps.lessons.study.forms import TuningForm

from .. import drafting
from ..access import owned_draft
from ..forms.material import MaterialForm, ReadingForm, TextForm
from ..stages import awaited_job
from ..steps import steps_of

Stage = Draft.Stage


def material(request: LearnerRequest, draft_id: UUID | None = None) -> HttpResponse:
    """Given a draft, the form starts from what was given for it, and replaces it."""
    old = owned_draft(request, draft_id) if draft_id else None
    form = MaterialForm(posted(request), request.FILES or None)
    if form.is_valid():
        now, material = timezone.now(), form.cleaned_data
        try:
            draft = drafting.start_draft(owner=request.user, replacing=old, now=now, **material)
        except drafting.NoRoomError as error:
            kept = "Choose the file again." if "upload" in material else "What you typed is kept."
            form.add_error(None, f"{error} {kept}")
        else:
            return redirect("lessons:draft", draft.uuid)
    if old:
        form.initial = {"name": old.name, "kind": old.kind, old.kind: old.given}
    is_full = not form.is_bound and not drafting.has_room(request.user, replacing=old)
    context = {"form": form, "no_room": drafting.TOO_MANY if is_full else ""}
    return render(request, "lessons/creation/material.html", context)


@never_cache
def progress(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    """Shows the work under way, or leads to whatever the draft is waiting for."""
    draft, now = owned_draft(request, draft_id), timezone.now()
    if job := awaited_job(draft, now):
        end_if_dead(job=job, now=now)
        if job.status == Job.Status.DONE:  # It has ended since the draft was read.
            return redirect("lessons:draft", draft.uuid)
        context = {"draft": draft, "job": job, "steps": steps_of(draft, stopped=job.has_stopped)}
        return render(request, "lessons/creation/progress.html", context)
    if draft.stage == Stage.SAVED and draft.lesson:
        return redirect("lessons:lesson", draft.lesson.deck.uuid)
    page = "lessons:draft_options" if draft.stage == Stage.CHOOSING else "lessons:preview"
    return redirect(page, draft.uuid)


def options(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    """A GET with `form` shows the goal and the mix for that form."""
    draft = owned_draft(request, draft_id)
    if draft.lesson or draft.stage in (Stage.TRANSCRIBING, Stage.READING):
        return redirect("lessons:draft", draft.uuid)
    form = (request.POST or request.GET).get("form", "")
    form = form if form in Form.values else draft.form
    kept = {name: request.GET[name] for name in ("minutes", "hints") if name in request.GET}
    initial = (draft.tuning if form == draft.form else {}) | kept
    tuning = TuningForm(posted(request), form=form, initial=initial)
    reading = ReadingForm(posted(request), draft=draft, form=form)
    if reading.is_valid() and tuning.is_valid():
        settings, now = tuning.settings(), timezone.now()
        drafting.choose(draft=draft, tuning=settings, now=now, **reading.cleaned_data)
        return redirect("lessons:draft", draft.uuid)
    context = {"draft": draft, "reading": reading, "tuning": tuning}
    return render(request, "lessons/creation/options.html", context)


def correct_text(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft = owned_draft(request, draft_id)
    if not draft.text:
        return redirect("lessons:draft", draft.uuid)
    form = TextForm(posted(request), initial={"text": draft.text})
    if form.is_valid():
        drafting.correct_text(draft=draft, text=form.cleaned_data["text"], now=timezone.now())
        return redirect("lessons:draft", draft.uuid)
    return render(request, "lessons/creation/edit_text.html", {"form": form, "draft": draft})


@require_POST
def skip_model(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    drafting.finish_without_model(draft=owned_draft(request, draft_id), now=timezone.now())
    return redirect("lessons:draft", draft_id)


@require_POST
def discard(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft = owned_draft(request, draft_id)
    drafting.discard(draft=draft, now=timezone.now())
    if draft.lesson:
        return redirect("lessons:lesson", draft.lesson.deck.uuid)
    return redirect("library:index")
