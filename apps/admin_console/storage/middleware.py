from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from apps.accounts.models import OPERATOR_EMAIL
from apps.accounts.storage.reserve import draw_on_reserve
from apps.accounts.throttling import attempted_email


class ReserveMiddleware(MiddlewareMixin):
    """Makes room on a full disk for the writes that stand between the operator and the console."""

    def process_view(self, request: HttpRequest, *_: object) -> None:
        if request.method == "POST" and _leads_to_console(request):
            draw_on_reserve()


def _leads_to_console(request: HttpRequest) -> bool:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route == "accounts:login":
        return attempted_email(request, None) == OPERATOR_EMAIL
    return route == "admin_console:unlock"
