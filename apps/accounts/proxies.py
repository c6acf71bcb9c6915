"""Noticing a proxy or tunnel that nobody has declared. A forged sign only shuts its sender out."""

from ipaddress import ip_address

from django.http import HttpRequest

# How the names of proxies' headers begin.
PROXY_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-",
    "x-original-",
    "x-real-ip",
    "x-client-ip",
    "true-client-ip",
    "cf-",
    "tailscale-",
)
# No browser speaks it, but nginx does to the server behind it, where it adds no header unasked.
HTTP_1_0 = ("HTTP/1.0", "HTTP/1")


def comes_from_this_machine(request: HttpRequest) -> bool:
    if any(name.lower().startswith(PROXY_HEADERS) for name in request.headers):
        return False
    if request.META.get("SERVER_PROTOCOL") in HTTP_1_0:
        return False
    try:
        return ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False
