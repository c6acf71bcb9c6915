"""Letting a stranger ask for something, log in or sign up, and have it done on their return."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

ASKED_FOR = "asked_for"


def ask_who_they_are(request: HttpRequest) -> HttpResponse:
    request.session[ASKED_FOR] = request.path
    page = "accounts:signup" if "sign_up" in request.POST else "accounts:login"
    return redirect_to_login(request.path, page)


def has_asked(request: HttpRequest) -> bool:
    """A GET counts only on the way back from logging in, so a mere link changes nothing."""
    if request.user.is_authenticated and request.session.get(ASKED_FOR) == request.path:
        del request.session[ASKED_FOR]
        return True
    return request.method == "POST"
