import os
import shutil
import subprocess
from threading import get_ident

import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.serve.processes import eventually

AXE = "axe-core@4.14.1"
CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
PATIENCE_MS = 15_000
# A test can click a button as soon as it is parsed, long before a person could, and so before the
# page's scripts listen. This makes Playwright wait for them, as it does for a covered button.
NO_CLICKS_UNTIL_LOADED = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body { pointer-events: none }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("load", () => (document.adoptedStyleSheets = []));
"""

expect.set_options(timeout=PATIENCE_MS)


def give_up(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def axe_path(pytestconfig):
    """Deque's axe-core, fetched from npm the first time."""
    folder = pytestconfig.cache.mkdir(AXE)
    path = folder / "node_modules/axe-core/axe.min.js"
    if not path.exists():
        install = ["npm", "install", "--no-save", "--ignore-scripts", "--prefix", folder, AXE]
        try:
            subprocess.run(install, check=True, timeout=120)
        except (OSError, subprocess.SubprocessError):
            give_up(f"Accessibility tests need npm to fetch {AXE}, and it could not.")
    return path


@pytest.fixture(scope="session")
def chromium_path():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up("Browser tests need Chromium, and there is none on PATH.")
    return path


@pytest.fixture(scope="module")
def browser(chromium_path, django_db_setup):
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=chromium_path)
        connections.close_all()


@pytest.fixture
def allowed_errors():
    """Append part of a console error that the test provokes on purpose, such as "404"."""
    return []


@pytest.fixture
def context_options():
    """Override or parametrise this for another viewport, time zone or locale."""
    return {}


@pytest.fixture
def only_on_sqlite():
    if connections["default"].vendor != "sqlite":
        pytest.skip("scripts are the same on any database, so `make test-sqlite` runs it")


@pytest.fixture
def requests_in_progress():
    """Pages send requests in the background, which must end before the database is emptied."""
    threads = set()

    def begin(**signal):
        threads.add(get_ident())

    def end(**signal):
        threads.discard(get_ident())

    request_started.connect(begin)
    request_finished.connect(end)
    yield threads
    request_started.disconnect(begin)
    request_finished.disconnect(end)


@pytest.fixture
def page(
    only_on_sqlite,
    browser,
    live_server,
    transactional_db,
    requests_in_progress,
    context_options,
    allowed_errors,
):
    """A page on the live server. Any console error or uncaught exception fails the test."""
    errors = []

    def note_console_error(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location['url']})")

    # Installing the worker fetches every static file, and only tests/faults needs it.
    options = {"service_workers": "block"} | context_options
    context = browser.new_context(base_url=live_server.url, **options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(NO_CLICKS_UNTIL_LOADED)
    context.on("console", note_console_error)
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    yield context.new_page()
    context.close()
    eventually(lambda: not requests_in_progress)

    unexpected = [error for error in errors if not any(part in error for part in allowed_errors)]
    assert unexpected == []


@pytest.fixture
def learner_page(page, live_server, client, learner):
    client.force_login(learner)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
    )
    return page
