"""The pages and files that a service worker keeps. They are the same for every learner."""

import re
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.template import engines
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

STATIC = Path(settings.STATICFILES_DIRS[0])
WORKER = STATIC / "js/worker/service-worker.js"
KEPT_KINDS = {".css", ".js", ".svg", ".png", ".webmanifest", ".woff2"}
SCRIPT_ADDRESS = re.compile(r'<script [^>]*src="([^"]+)"')


@dataclass(frozen=True)
class Shell:
    version: str
    """Changes with any template or static file, which makes browsers take the new worker."""
    today: str
    player: str
    files: list[str]


@cache
def shell() -> Shell:
    files = sorted(path for path in STATIC.rglob("*") if path.suffix in KEPT_KINDS)
    names = [path.relative_to(STATIC).as_posix() for path in files if path != WORKER]
    scripts = SCRIPT_ADDRESS.findall(render_to_string("document.html"))  # htmx is a library's.
    templates = [path for each in engines["django"].dirs for path in Path(each).rglob("*.html")]
    addresses = sorted({*map(static, names), *scripts})
    digest = blake2b(" ".join([version("django-htmx"), *addresses]).encode(), digest_size=8)
    for path in (*files, *sorted(templates)):
        digest.update(path.read_bytes())
    return Shell(
        version=digest.hexdigest(),
        today=reverse("board:offline_today"),
        player=reverse("board:offline_player"),
        files=addresses,
    )
