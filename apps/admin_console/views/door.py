from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.accounts.throttling import client_ip
from apps.admin_console import access
from apps.admin_console.forms import UnlockForm
from apps.admin_console.operations import TooManyGuessesError, try_password


@locks_itself
@sensitive_post_parameters()
def unlock(request: LearnerRequest) -> HttpResponse:
    if not access.console_is_on():
        raise Http404
    form, status = UnlockForm(posted(request)), HTTPStatus.OK
    if form.is_valid():
        password, ip = form.cleaned_data["password"], client_ip(request)
        try:
            if try_password(actor=request.user, password=password, ip=ip, now=timezone.now()):
                access.unlock(request)
                return redirect("admin_console:status")
            form.add_error("password", "That is not the admin password.")
        except TooManyGuessesError:
            form.add_error("password", "Too many tries. Wait 10 minutes.")
            status = HTTPStatus.TOO_MANY_REQUESTS
    return render(request, "admin_console/unlock.html", {"form": form}, status=status)


@require_POST
def lock(request: LearnerRequest) -> HttpResponse:
    access.lock(request)
    return redirect("accounts:settings")
