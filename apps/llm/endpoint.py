"""What may be known and said about the configured endpoint without calling it."""

from base64 import b64encode
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from django.conf import settings

SHORTEST_REAL_KEY = 16


def model_is_configured() -> bool:
    return bool(settings.MODEL_API_URL)


def provider_name() -> str:
    """The host alone: any other part of the URL can hold a key."""
    try:
        return urlsplit(settings.MODEL_API_URL).hostname or ""
    except ValueError:
        return ""


def is_openai() -> bool:
    return provider_name().endswith((".openai.com", ".azure.com"))


def hide_keys(text: str, *, shortest: int = 1) -> str:
    for key in sorted(_keys(), key=len, reverse=True):
        if len(key) >= shortest:
            text = text.replace(key, "[hidden]")
    return text


def _keys() -> set[str]:
    url = urlsplit(settings.MODEL_API_URL)
    user, password = unquote(url.username or ""), unquote(url.password or "")
    keys = {settings.MODEL_API_KEY, user, password}
    if user or password:
        keys.add(b64encode(f"{user}:{password}".encode()).decode())
    keys.update(value for _, value in parse_qsl(url.query))
    keys.update(unquote(part) for part in url.path.split("/") if len(part) >= SHORTEST_REAL_KEY)
    return keys | {quote(key, safe="") for key in keys} | {key.replace("/", r"\/") for key in keys}
