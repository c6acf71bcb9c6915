from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.sign_ups import who_may_sign_up

from ..access import own_membership, owned_member, owned_team
from ..forms import ClassForm, NameForm, ProgressForm, TeamForm
from ..models import Membership
from ..operations import TeamLimitError, create_class, create_team, delete_team, remove_member
from ..progress import DAYS_COUNTED, progress_shown
from ..queries import members_of, shelf_of, teams_of, work_of
from ..results.views import class_page

MEMBERS_A_PAGE = 50
OWNER_STAYS = "A team’s owner cannot leave it, but can delete it."


def index(request: LearnerRequest) -> HttpResponse:
    is_class, initial = "teacher_name" in request.POST, {"teacher_name": request.user.display_name}
    team_form = TeamForm(None if is_class else posted(request))
    class_form = ClassForm(request.POST if is_class else None, initial=initial, auto_id="class_%s")
    form, create = (class_form, create_class) if is_class else (team_form, create_team)
    if form.is_valid():
        try:
            team = create(owner=request.user, now=timezone.now(), **form.cleaned_data)
        except TeamLimitError as error:
            form.add_error(None, str(error))
        else:
            return redirect("classes:invite", team.uuid) if is_class else redirect(team)
    teams = teams_of(request.user).annotate(members=Count("memberships"))
    context = {"teams": teams, "form": team_form, "class_form": class_form}
    return render(request, "classes/teams.html", context)


@never_cache
def detail(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    membership = own_membership(request, team_id)
    team = membership.team
    if membership.is_teacher:
        return class_page(request, team)
    if team.is_class:
        return _as_pupil(request, membership)
    form = ProgressForm(posted(request), instance=membership)
    if form.is_valid():
        Membership.objects.filter(pk=membership.pk).update(**form.cleaned_data)
        sees = "now sees" if membership.shows_progress else "does not see"
        messages.success(request, f"The team’s owner {sees} your progress.")
        return redirect(team)
    page = Paginator(members_of(team), MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    is_owner = team.owner == request.user
    shown = progress_shown(team, list(page), timezone.now()) if is_owner else {}
    context = {
        "team": team,
        "is_owner": is_owner,
        "who_may_sign_up": who_may_sign_up(on_loopback=settings.LISTENS_ON_LOOPBACK),
        "shares": shelf_of(team),
        "page": page,
        "members": [(member, shown.get(member.learner_id)) for member in page],
        "days_counted": DAYS_COUNTED,
        "form": form,
    }
    return render(request, "classes/team.html", context)


def _as_pupil(request: LearnerRequest, pupil: Membership) -> HttpResponse:
    work = work_of(request.user).filter(pupil=pupil).select_related("assignment")
    context = {
        "team": pupil.team,
        "teachers": members_of(pupil.team).filter(is_teacher=True),
        "all_work": work.order_by("-assignment__due_on", "-id"),
        "date": request.user.study_date(timezone.now()),
        "shares": shelf_of(pupil.team),
    }
    return render(request, "classes/pupils_class.html", context)


@require_POST
def introduce(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    """Signing up asks for no name, and a team has nothing else to know its members by."""
    team, form = own_membership(request, team_id).team, NameForm(request.POST)
    if form.is_valid():
        request.user.display_name = form.cleaned_data["display_name"]
        request.user.save(update_fields=["display_name"])
    else:
        messages.error(request, f"Your name: {form.errors['display_name'][0]}")
    return redirect(team)


def rename(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    team = owned_team(request, team_id)
    form = TeamForm(posted(request), instance=team)
    if form.is_valid():
        team.save(update_fields=["name"])
        return redirect(team)
    return render(request, "classes/team_settings.html", {"team": team, "form": form})


@require_POST
def delete(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    team = owned_team(request, team_id)
    delete_team(team=team)
    messages.success(request, f"Deleted {team}.")
    return redirect("classes:teams")


@require_POST
def leave(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    membership = own_membership(request, team_id)
    if membership.is_owner:
        messages.error(request, OWNER_STAYS)
    else:
        membership.delete()
        messages.success(request, f"You have left {membership.team}. Your copies stay with you.")
    return redirect("classes:teams")


@require_POST
def remove(request: LearnerRequest, member_id: UUID) -> HttpResponse:
    membership = owned_member(request, member_id)
    if membership.is_owner:
        messages.error(request, OWNER_STAYS)
    else:
        remove_member(membership=membership)
        messages.success(
            request,
            "Removed, and the class’s code is closed."
            if membership.team.is_class
            else "Removed. The old invitation link no longer works: "
            "send the new one to anyone who has yet to join.",
        )
    return redirect(membership.team)
