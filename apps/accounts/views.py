from copy import copy
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from .first_account import awaits_first_account, is_valid_key, log_link
from .forms import (
    EMAIL_TAKEN,
    EmailChangeForm,
    FirstAccountForm,
    ForgetMeForm,
    PasswordChangeForm,
    ProfileForm,
    SignUpForm,
    UniqueEmailForm,
)
from .http import LearnerRequest, own_page, posted
from .locking import locks_itself
from .operations import forget_learner, save_learner
from .passwords import OPERATOR_PASSWORD_HELP
from .sign_ups import SIGN_UPS, TOO_MANY_SIGN_UPS, may_sign_up
from .throttling import client_ip


@login_not_required
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(_next_page(request))
    is_first = awaits_first_account()
    if may_sign_up(request) or (is_first and is_valid_key(request.GET.get("key", ""))):
        return _create_account(request, SignUpForm(posted(request)), "accounts/signup.html")
    if not is_first:
        return render(request, "accounts/by_invitation.html", status=HTTPStatus.FORBIDDEN)
    log_link(timezone.now())
    if not settings.OPERATOR_PASSWORD:
        return render(request, "accounts/first_account.html", status=HTTPStatus.FORBIDDEN)
    form = FirstAccountForm(posted(request), ip=client_ip(request))
    return _create_account(request, form, "accounts/first_account.html")


def _create_account(request: HttpRequest, form: SignUpForm, template: str) -> HttpResponse:
    status = HTTPStatus.OK
    if form.is_valid() and not SIGN_UPS.allows(client_ip(request), timezone.now()):
        form.add_error(None, TOO_MANY_SIGN_UPS)
        status = HTTPStatus.TOO_MANY_REQUESTS
    if form.is_valid() and _save_unless_taken(form):
        login(request, form.instance, backend="django.contrib.auth.backends.ModelBackend")
        return redirect(_next_page(request))
    return render(request, template, {"form": form}, status=status)


def edit_settings(request: LearnerRequest) -> HttpResponse:
    # A form writes to its instance even when it is invalid, and the page shows `request.user`.
    form = ProfileForm(posted(request), instance=copy(request.user))
    if form.is_valid():
        save_learner(learner=form.instance, fields=form.fields)
        messages.success(request, "Your profile is saved.")
        return redirect("accounts:settings")
    return render(request, "accounts/settings.html", {"form": form})


@locks_itself
@sensitive_post_parameters()
def change_email(request: LearnerRequest) -> HttpResponse:
    form = EmailChangeForm(posted(request), instance=copy(request.user), initial={"email": ""})
    if form.is_valid() and _save_unless_taken(form):
        messages.success(request, f"You now log in as {form.instance.email}.")
        return redirect("accounts:settings")
    return render(request, "accounts/change_email.html", {"form": form})


@locks_itself
@sensitive_post_parameters()
def change_password(request: LearnerRequest) -> HttpResponse:
    if request.user.is_operator:
        messages.info(request, OPERATOR_PASSWORD_HELP)
        return redirect("accounts:settings")
    form = PasswordChangeForm(request.user, posted(request))
    if form.is_valid():
        save_learner(learner=form.save(commit=False), fields=["password"])
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed, and other devices are logged out.")
        return redirect("accounts:settings")
    return render(request, "accounts/change_password.html", {"form": form})


@locks_itself
@sensitive_post_parameters()
def forget_me(request: LearnerRequest) -> HttpResponse:
    form = ForgetMeForm(request.user, posted(request))
    if form.is_valid():
        forget_learner(learner=request.user, now=timezone.now())
        logout(request)
        messages.success(request, "Your account is closed, and everything in it is being erased.")
        return redirect("accounts:login")
    return render(request, "accounts/forget_me.html", {"form": form})


def _next_page(request: HttpRequest) -> str:
    return own_page(request.GET.get("next", "")) or "/"


def _save_unless_taken(form: UniqueEmailForm) -> bool:
    """After a double click, both requests can find the address free."""
    form.save(commit=False)  # Hashing a password is too slow to do inside the write lock.
    try:
        if form.instance.pk:
            save_learner(learner=form.instance, fields=["email"])
        else:
            with transaction.atomic():
                form.instance.save()
    except IntegrityError:
        form.add_error("email", EMAIL_TAKEN)
        return False
    return True
