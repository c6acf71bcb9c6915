"""The routes of a request under /api/. The middleware chooses them in place of the site's."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from apps.accounts.locking import locks_itself

from .ankiconnect.views import ankiconnect
from .v1.api import api

handler500 = "mnemo.errors.server_error"


def unknown(request: HttpRequest) -> HttpResponse:
    """With a route for every address, none is redirected to one with a slash."""
    raise Http404


v1, v1_app, v1_namespace = api.urls
others = [
    re_path(r"^api/ankiconnect/?$", ankiconnect, name="ankiconnect"),
    re_path(r"^api", unknown, name="unknown"),
]
# A token stands in for the login and the CSRF check, and the views lock once they know whose it is.
for route in (*v1, *others):
    assert route.callback
    route.callback = csrf_exempt(login_not_required(locks_itself(route.callback)))

urlpatterns = [
    path("api/v1/", (v1, v1_app, v1_namespace)),
    *others,
    path("", include(settings.ROOT_URLCONF)),  # So that `reverse` still knows the pages.
]
