import os
import shutil
import subprocess
from threading import get_ident

import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect
from pytest_django.live_server_helper import LiveServer

from tests.browser.chromium import shared, write_launcher
from tests.lessons.study.playing import play, question, start_only
from tests.lessons.world import POEM, make_lesson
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
def chromium_path(tmp_path_factory):
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up("Browser tests need Chromium, and there is none on PATH.")
    return write_launcher(tmp_path_factory.mktemp("chromium") / "launch", chromium=path)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(nextitem):
    shared.is_needed_next = bool(nextitem) and "browser" in nextitem.fixturenames


@pytest.fixture(scope="module")
def browser(chromium_path, django_db_setup):
    try:
        yield shared.take(chromium_path)
    finally:
        shared.give_back()


@pytest.fixture(scope="session")
def live_server():
    """Unlike pytest-django's, it leaves static files to Mnemo, which hashes their addresses."""
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = lambda application: application
    server.start()
    yield server
    server.stop()


@pytest.fixture
def allowed_errors():
    """Append part of a console error that the test provokes on purpose, such as "404"."""
    return []


@pytest.fixture
def context_options():
    """Override or parametrise this for another viewport, time zone or locale."""
    return {}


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


@pytest.fixture
def opening(learner_page, learner):
    """Opens a lesson's exercise of the given type."""

    def open_exercise(template_id, text=POEM, *, met=False, **options):
        lesson = make_lesson(learner, text, hints="always")
        if met:
            play(start_only(lesson, "fill_blank"))
        exercise = question(start_only(lesson, template_id, options))
        learner_page.goto(exercise.session.get_absolute_url())
        return exercise

    return open_exercise
