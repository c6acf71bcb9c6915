"""Choosing a new password through a link sent by e-mail."""

from datetime import timedelta
from http import HTTPStatus

from axes.utils import reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django_q.tasks import async_task

from .forms import NewPasswordForm, ResetRequestForm
from .http import posted
from .models import OPERATOR_EMAIL, Learner
from .throttling import Rate, client_ip

LINKS_TO_AN_ADDRESS = Rate("reset link to", 3, timedelta(hours=1))
LINKS_FROM_A_NETWORK = Rate("reset link from", 100, timedelta(hours=1))


@login_not_required
def ask_for_link(request: HttpRequest) -> HttpResponse:
    """Answers alike whether or not the address has an account."""
    if not settings.SENDS_EMAIL:
        return render(request, "accounts/password_reset.html")
    form, status = ResetRequestForm(posted(request)), HTTPStatus.OK
    if form.is_valid():
        email, now = Learner.objects.normalize_email(form.cleaned_data["email"]), timezone.now()
        network_may = LINKS_FROM_A_NETWORK.allows(client_ip(request), now)
        if network_may and LINKS_TO_AN_ADDRESS.allows(email, now):
            _queue_link(email, site=f"{request.scheme}://{request.get_host()}")
            messages.success(request, "If that address has an account, a link is on its way to it.")
            return redirect("accounts:login")
        form.add_error(None, "Too many links have been asked for. Try again in an hour.")
        status = HTTPStatus.TOO_MANY_REQUESTS
    return render(request, "accounts/password_reset.html", {"form": form}, status=status)


def _queue_link(email: str, *, site: str) -> None:
    learner = Learner.objects.filter(email=email, is_active=True).first()
    if learner and learner.has_address and email != OPERATOR_EMAIL:
        async_task("apps.accounts.tasks.send_reset_link", learner.pk, site)


class ChoosePassword(PasswordResetConfirmView):
    template_name = "accounts/choose_password.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("accounts:login")

    def form_valid(self, form: "SetPasswordForm[Learner]") -> HttpResponse:
        reset(username=form.user.email)
        messages.success(self.request, "Your password is changed. Log in with the new one.")
        return super().form_valid(form)
