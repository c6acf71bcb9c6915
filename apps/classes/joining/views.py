"""The pupil's side of joining."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from apps.accounts.http import posted
from apps.accounts.models import Learner
from apps.accounts.sign_ups import SIGN_UPS, TOO_MANY_SIGN_UPS, may_sign_up
from apps.accounts.throttling import client_ip

from ..models import JoinCode
from ..operations import TeamLimitError
from ..queries import teams_of
from .codes import TooManyTries, find_code, may_make_accounts
from .forms import CodeForm, MemberForm, NewcomerForm
from .operations import NameTaken, join_as_newcomer, join_with_account

NO_SUCH_CODE = "That code is mistyped, or no longer works. Check it with your teacher."
NAME_TAKEN = "Someone in the class has that name. Add an initial or, if it is you, log in."


@login_not_required
@never_cache
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code") or request.POST.get("code")
    form, status = CodeForm({"code": typed} if typed else None), HTTPStatus.OK
    if form.is_valid():
        try:
            code = find_code(form.cleaned_data["code"], ip=client_ip(request), now=timezone.now())
        except TooManyTries:
            form.add_error(None, "Too many wrong codes came from your network. Wait 10 minutes.")
            status = HTTPStatus.TOO_MANY_REQUESTS
        else:
            if code:
                return _join(request, code)
            form.add_error("code", NO_SUCH_CODE)
    return render(request, "classes/joining/code.html", {"form": form}, status=status)


def _join(request: HttpRequest, code: JoinCode) -> HttpResponse:
    visitor = request.user if request.user.is_authenticated else None
    if visitor and teams_of(visitor).contains(code.team):
        return redirect(code.team)
    form: MemberForm | None = None
    if visitor:
        form = MemberForm(posted(request), initial={"name": visitor.display_name})
    elif may_make_accounts(code.teacher) or may_sign_up(request):
        form = NewcomerForm(posted(request))
    if form and form.is_valid():
        try:
            if _admit(request, code, form, visitor):
                return redirect("/")
        except NameTaken:
            form.add_error("name", NAME_TAKEN)
        except TeamLimitError as error:
            form.add_error(None, str(error))
    return render(request, "classes/joining/join.html", {"code": code, "form": form})


def _admit(request: HttpRequest, code: JoinCode, form: MemberForm, visitor: Learner | None) -> bool:
    name, now = form.cleaned_data["name"], timezone.now()
    if visitor:
        join_with_account(code=code, learner=visitor, name=name, now=now)
        messages.success(request, f"You have joined {code.team}.")
        return True
    if not SIGN_UPS.allows(client_ip(request), now):
        form.add_error(None, TOO_MANY_SIGN_UPS)
        return False
    password = form.cleaned_data["password"]
    try:
        hashed = make_password(password)
        learner = join_as_newcomer(code=code, name=name, password_hash=hashed, now=now).learner
    except NameTaken as taken:
        # It is the same pupil after a double tap, or one who has forgotten their login name.
        [member] = taken.args
        learner = member.learner
        if not (
            member.made_account and authenticate(request, username=learner.email, password=password)
        ):
            raise
        learner.refresh_from_db()
    login(request, learner, backend="django.contrib.auth.backends.ModelBackend")
    messages.success(
        request, f"You have joined {code.team}. Next time, log in as {learner.login_name}."
    )
    return True
