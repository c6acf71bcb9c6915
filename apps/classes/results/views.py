import csv
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.http import LearnerRequest
from apps.content.spreadsheets import guarded

from ..access import taught_assignment, taught_pupil, teachers_place
from ..assignments.contents import items_by_key, keep_current
from ..assignments.forms import USUAL_DAYS
from ..assignments.operations import AssignmentError, assign
from ..assignments.views import say_assigned
from ..joining.operations import can_reset
from ..models import Assignment, Membership, Team, Work
from ..queries import assignments_of, pupils_of
from .mistakes import mistakes_in
from .table import Table, table_of

PUPILS_PER_PAGE = 40
MAX_COLUMNS = 20


def class_page(request: LearnerRequest, team: Team) -> HttpResponse:
    assignments = assignments_of(team).select_related("deck").defer("keys")
    columns = Paginator(list(assignments), MAX_COLUMNS).get_page(request.GET.get("older"))
    table = _table(request, team, list(columns))
    context = _paged(request, team, table) | {"columns": columns}
    return render(request, "classes/results/class.html", context)


@never_cache
@require_safe
def assignment(request: LearnerRequest, assignment_id: UUID) -> HttpResponse:
    assignment = taught_assignment(request, assignment_id)
    team = assignment.teacher.team
    table = _table(request, team, [assignment])
    table.rows[:] = [row for row in table.rows if row.cells]
    context = _paged(request, team, table) | {
        "assignment": assignment,
        "mistakes": mistakes_in(_work_in(team).filter(assignment=assignment)),
    }
    return render(request, "classes/results/assignment.html", context)


@never_cache
@require_safe
def pupil(request: LearnerRequest, member_id: UUID) -> HttpResponse:
    pupil = taught_pupil(request, member_id)
    team = pupil.team
    assignments = list(assignments_of(team).filter(work__pupil=pupil).select_related("deck"))
    [row] = _table(request, team, assignments, pupil=pupil).rows
    context = {
        "team": team,
        "pupil": pupil,
        "row": row,
        "work": [(each, row.cells.get(each.pk)) for each in assignments],
        "mistakes": mistakes_in(_work_in(team).filter(pupil=pupil)),
        "can_reset": can_reset(pupil),
    }
    return render(request, "classes/results/pupil.html", context)


@require_safe
def mistakes(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    team = teachers_place(request, team_id).team
    context = {"team": team, "mistakes": mistakes_in(_work_in(team))}
    return render(request, "classes/results/_mistakes.html", context)


@require_POST
def assign_again(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    """The hard cards that were on the page, if they are still among those assigned."""
    teacher, now = teachers_place(request, team_id), timezone.now()
    team, shown = teacher.team, set(request.POST.getlist("key"))
    sources = [each for each in assignments_of(team) if shown.intersection(each.keys)]
    items = items_by_key(key for each in sources for key in shown.intersection(each.keys))
    chosen = [each for each in pupils_of(team) if str(each.uuid) == request.POST.get("pupil")]
    if not items or ("pupil" in request.POST and not chosen):
        messages.error(request, "Those cards are no longer assigned.")
        return redirect(team)
    today = request.user.study_date(now)
    try:
        assignment = assign(
            teacher=teacher,
            deck=sources[0].deck,
            part=list(items.values()),
            pupils=chosen,
            title=f"Once more, {today.day} {today:%B}",
            due_on=today + timedelta(days=USUAL_DAYS),
            goal=Assignment.Goal.TWO_DAYS,
            ask_by=sources[0].ask_by,
            now=now,
        )
    except AssignmentError as error:
        messages.error(request, str(error))
        return redirect(team)
    say_assigned(request, assignment)
    return redirect(assignment)


@require_safe
def download(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    team = teachers_place(request, team_id).team
    table = _table(request, team, list(assignments_of(team).select_related("deck"))[::-1])
    name = f"{slugify(team.name, allow_unicode=True) or 'class'}.csv"
    response = HttpResponse(
        "\ufeff",  # By this Excel knows that it is UTF-8.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )
    header = ["Pupil", "Right (%)", "Overdue"]
    for each in table.assignments:
        title = f"{each} ({each.due_on})"
        header += [f"{title}: {'right' if each.is_test else 'learnt'}", f"{title}: out of"]
    writer = csv.writer(response)
    writer.writerow(map(guarded, header))
    for row in sorted(table.rows, key=lambda row: row.name.casefold()):
        cells = (row.cells.get(each.pk) for each in table.assignments)
        counts = (n for cell in cells for n in (cell[:2] if cell and cell.out_of else ("", "")))
        writer.writerow([guarded(row.name), row.percent_right, row.overdue, *counts])
    return response


def _table(
    request: LearnerRequest,
    team: Team,
    assignments: list[Assignment],
    pupil: Membership | None = None,
) -> Table:
    keep_current(assignments, request.user)
    today = request.user.study_date(timezone.now())
    return table_of(team, assignments, today, pupil_id=pupil.pk if pupil else None)


def _paged(request: LearnerRequest, team: Team, table: Table) -> dict[str, Any]:
    page = Paginator(table.rows, PUPILS_PER_PAGE).get_page(request.GET.get("page"))
    in_need = sum(bool(row.concern) for row in table.rows)
    return {"team": team, "table": table, "page": page, "in_need": in_need}


def _work_in(team: Team) -> QuerySet[Work]:
    return Work.objects.filter(assignment__in=assignments_of(team), pupil__learner__is_active=True)
