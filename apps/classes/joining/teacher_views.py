"""The teacher's side of joining: the code, the roster, slips and passwords."""

from uuid import UUID

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.accounts.sign_ups import may_sign_up
from apps.content.wording import counted

from ..access import owned_member, taught_pupil, teachers_place
from ..operations import TeamLimitError
from ..queries import members_of, pupils_of
from . import operations
from .codes import close_code, code_of, may_make_accounts, open_code
from .forms import OpenCodeForm, RosterForm


@never_cache
def invite(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    teacher, now = teachers_place(request, team_id), timezone.now()
    team, may_add = teacher.team, may_make_accounts(teacher) or may_sign_up(request)
    roster = RosterForm(posted(request))
    if may_add and roster.is_valid():
        names = roster.cleaned_data["names"]
        try:
            added = operations.add_roster(teacher=teacher, names=names, now=now)
        except TeamLimitError as error:
            roster.add_error(None, str(error))
        else:
            present = len(names) - len(added)
            others = f" {counted(present, 'was', 'were')} in the class already." if present else ""
            messages.success(request, f"Added {counted(len(added), 'pupil')}.{others}")
            return redirect("classes:slips", team.uuid)
    context = {"team": team, "roster": roster, "may_add": may_add, "opening": OpenCodeForm()}
    context |= {"members": members_of(team).order_by("-is_teacher", "name")}
    if code := code_of(team, now):
        picture = segno.make_qr(request.build_absolute_uri(code.get_absolute_url()))
        svg = picture.svg_inline(omitsize=True, light="white", title="QR code for joining")
        context |= {"code": code, "qr": mark_safe(svg), "admits": may_make_accounts(code.teacher)}
    return render(request, "classes/joining/invite.html", context)


@require_safe
def joined(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    """The board's count, as pupils come in."""
    count = pupils_of(teachers_place(request, team_id).team).count()
    return HttpResponse(f"{counted(count, 'pupil')} in the class")


@require_POST
def change_code(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    teacher, form = teachers_place(request, team_id), OpenCodeForm(request.POST)
    if "close" in request.POST:
        close_code(team=teacher.team)
        messages.success(request, "The code no longer works.")
    elif form.is_valid():
        open_code(teacher=teacher, now=timezone.now(), **form.cleaned_data)
    return redirect("classes:invite", team_id)


@never_cache
@require_safe
def slips(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    """Of those who have yet to log in with theirs."""
    team = teachers_place(request, team_id).team
    made = pupils_of(team).filter(made_account=True).select_related("learner").order_by("name")
    waiting = [each for each in made if each.learner.slip_password and operations.can_reset(each)]
    if only := request.GET.get("pupil"):
        waiting = [each for each in waiting if str(each.uuid) == only]
    return render(request, "classes/joining/slips.html", {"team": team, "pupils": waiting})


@locks_itself  # It takes the pupil's lock.
@require_POST
def reset_password(request: LearnerRequest, member_id: UUID) -> HttpResponse:
    pupil = taught_pupil(request, member_id)
    teacher = teachers_place(request, pupil.team.uuid)
    if not operations.reset_password(pupil=pupil, teacher=teacher, now=timezone.now()):
        messages.error(request, "This account is the pupil’s own, so you cannot reset it.")
        return redirect("classes:pupil", member_id)
    messages.success(request, f"{pupil.name} has a new password, and will be told of the reset.")
    return redirect(reverse("classes:slips", args=[pupil.team.uuid], query={"pupil": member_id}))


@require_POST
def make_teacher(request: LearnerRequest, member_id: UUID) -> HttpResponse:
    member = owned_member(request, member_id)
    if not member.team.is_class or member.team.owner != request.user:
        messages.error(request, "Only a class’s owner can add teachers.")
    elif not member.learner.has_address:
        messages.error(request, f"{member.name} must first add an e-mail address in Settings.")
    else:
        operations.make_teacher(pupil=member)
        messages.success(request, f"{member.name} now teaches this class with you.")
    return redirect(member.team)
