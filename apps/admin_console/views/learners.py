from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from apps.accounts.forms import NewPasswordForm
from apps.accounts.http import LearnerRequest, posted
from apps.accounts.models import Learner
from apps.accounts.sign_ups import who_may_sign_up
from apps.admin_console import operations
from apps.admin_console.access import managed_learner, unlocked_only
from apps.admin_console.forms import SearchForm
from apps.admin_console.queries import find_learners

PAGE_SIZE = 50


@unlocked_only
def index(request: LearnerRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    found = find_learners(form.cleaned_data["q"]) if form.is_valid() else Learner.objects.none()
    context = {
        "form": form,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "who": who_may_sign_up(on_loopback=settings.LISTENS_ON_LOOPBACK),
        "set_by_variable": settings.SIGN_UPS_OPEN is not None,
        "being_erased": Learner.objects.exclude(forgotten_at=None).count(),
    }
    return render(request, "admin_console/learners.html", context)


@unlocked_only
@require_POST
def sign_ups(request: LearnerRequest) -> HttpResponse:
    if settings.SIGN_UPS_OPEN is None:
        is_open = "pause" not in request.POST
        operations.set_sign_ups(actor=request.user, is_open=is_open, now=timezone.now())
    else:
        messages.error(request, "Nothing has changed, because MNEMO_SIGN_UPS is set.")
    return redirect("admin_console:learners")


@unlocked_only
@require_POST
def inviting(request: LearnerRequest, learner_id: UUID) -> HttpResponse:
    learner, allowed = managed_learner(learner_id), "allow" in request.POST
    operations.set_inviting(
        actor=request.user, learner=learner, allowed=allowed, now=timezone.now()
    )
    can = "can now" if allowed else "can no longer"
    messages.success(request, f"{learner.email} {can} invite newcomers with a team’s link.")
    return redirect("admin_console:learners")


@unlocked_only
@sensitive_post_parameters()
def set_password(request: LearnerRequest, learner_id: UUID) -> HttpResponse:
    learner = managed_learner(learner_id)
    form = NewPasswordForm(learner, posted(request))
    if form.is_valid():
        password = form.cleaned_data["new_password1"]
        operations.set_password(
            actor=request.user, learner=learner, password=password, now=timezone.now()
        )
        if learner == request.user:
            update_session_auth_hash(request, learner)
        messages.success(request, f"{learner.email} can now log in with the new password.")
        return redirect("admin_console:learners")
    return render(request, "admin_console/set_password.html", {"learner": learner, "form": form})


@unlocked_only
def remove(request: LearnerRequest, learner_id: UUID) -> HttpResponse:
    learner = managed_learner(learner_id)
    if request.method == "POST":
        operations.remove_learner(actor=request.user, learner=learner, now=timezone.now())
        messages.success(request, "The account is closed, and everything in it is being erased.")
        return redirect("admin_console:learners")
    return render(request, "admin_console/remove.html", {"learner": learner})
