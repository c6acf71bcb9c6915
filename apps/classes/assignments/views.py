from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.content.wording import counted
from apps.practice.papers.operations import NoQuestions

from ..access import own_work, taught_assignment, teachers_place
from ..copies.jobs import job_on
from ..models import Assignment
from ..queries import size_as_shared
from . import operations, studying
from .contents import keep_current
from .delivery import bring_up_to_date
from .forms import AssignForm, TermsForm
from .wording import altered, forget_alterations


def new(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    teacher, now = teachers_place(request, team_id), timezone.now()
    form = AssignForm(posted(request), teacher=teacher, now=now, deck=request.GET.get("deck", ""))
    if form.is_valid():
        try:
            assignment = operations.assign(teacher=teacher, now=now, **form.cleaned_data)
        except operations.AssignmentError as error:
            form.add_error(None, str(error))
        else:
            say_assigned(request, assignment)
            return redirect(teacher.team)
    return render(request, "classes/assignments/new.html", {"team": teacher.team, "form": form})


def say_assigned(request: LearnerRequest, assignment: Assignment) -> None:
    cards, pupils = counted(assignment.size, "card"), counted(assignment.work.count(), "pupil")
    said = f"Assigned “{assignment}”, with {cards}, to {pupils}."
    if unmarked := size_as_shared(assignment.deck) - assignment.size:
        said += f" {unmarked:,} more cannot be marked, and so do not count towards the goal."
    messages.success(request, said)


def edit(request: LearnerRequest, assignment_id: UUID) -> HttpResponse:
    assignment = taught_assignment(request, assignment_id)
    team, today = assignment.teacher.team, request.user.study_date(timezone.now())
    chosen = [] if assignment.is_for_all else assignment.work.values_list("pupil__uuid", flat=True)
    initial = {"title": assignment.title, "due_on": assignment.due_on, "pupils": list(chosen)}
    form = TermsForm(posted(request), team=team, today=today, initial=initial)
    if form.is_valid():
        operations.change(assignment=assignment, **form.cleaned_data)
        return redirect(assignment)
    context = {"team": team, "assignment": assignment, "form": form}
    return render(request, "classes/assignments/edit.html", context)


@require_POST
def delete(request: LearnerRequest, assignment_id: UUID) -> HttpResponse:
    assignment = taught_assignment(request, assignment_id)
    assignment.delete()
    messages.success(request, f"Deleted “{assignment}”. Pupils keep their cards.")
    return redirect(assignment.teacher.team)


@require_POST
def start(request: LearnerRequest, work_id: UUID) -> HttpResponse:
    work, learner, now = own_work(request, work_id), request.user, timezone.now()
    assignment = work.assignment
    if assignment.is_test and (session := studying.test_taken(work, learner, now)):
        return redirect(session)
    if assignment.is_test and work.out_of:
        messages.info(request, "You have taken this test, and it has one try.")
        return redirect("/")
    keep_current([assignment], learner)
    copy = bring_up_to_date(work, learner, now)
    keys = (
        assignment.keys if assignment.is_test else studying.keys_left(work, learner.study_day(now))
    )
    if changed := altered(copy, keys):
        if "restore" not in request.POST:
            context = {"work": work, "count": len(changed)}
            return render(request, "classes/assignments/altered.html", context)
        forget_alterations(changed)
        copy = bring_up_to_date(work, learner, now)
    if job := job_on(copy.deck):
        return redirect(job)
    try:
        begin = studying.start_test if assignment.is_test else studying.study
        return redirect(begin(work=work, copy=copy, now=now))
    except NoQuestions:
        messages.error(request, "No test can be made of these cards. Tell your teacher.")
        return redirect("/")
