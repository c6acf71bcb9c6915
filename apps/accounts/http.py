from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from .models import Learner


class LearnerRequest(HttpRequest):
    """A request that `LearnerMiddleware` has let through."""

    user: Learner
    htmx: HtmxDetails


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. `request.POST or None` would leave an empty post unbound."""
    return request.POST if request.method == "POST" else None


def own_page(address: str) -> str:
    """The address if it is a path on this site, and otherwise ""."""
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else ""
