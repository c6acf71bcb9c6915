"""The real server is stopped, since a browser's offline switch may not reach a service worker."""

import wave
from datetime import UTC, datetime
from io import BytesIO
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from apps.content.drafts import ItemDraft
from apps.leitner.operations import change_settings
from apps.memory.models import ReviewEvent
from apps.practice.models import Attempt
from tests.browser.conftest import NO_CLICKS_UNTIL_LOADED, PATIENCE_MS
from tests.browser.test_player import rate, type_answer
from tests.browser.test_review import all_sent, expect_prompt, start_review
from tests.device import Device
from tests.factories import days, make_deck, numbered_words
from tests.portability.anki.in_anki import PNG
from tests.serve.processes import eventually
from tests.sessions import start_review as open_review

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WORKER_IS_READY = "navigator.serviceWorker.ready.then((each) => each.active.state === 'activated')"


class Phone:
    """A browser whose storage outlasts it."""

    def __init__(self, browser, chromium_path, folder, site):
        self.launch = lambda **options: browser.browser_type.launch_persistent_context(
            folder, executable_path=chromium_path, **PHONE, **options
        )
        self.site, self.context, self.errors = site, None, []

    def open(self, *, days_later=0, host="127.0.0.1"):
        self.close()
        address = f"http://{host}:{urlsplit(self.site.server.url).port}"
        rules = "--host-resolver-rules=MAP mnemo.test 127.0.0.1"
        self.context = self.launch(base_url=address, args=[rules, "--no-proxy-server"])
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(NO_CLICKS_UNTIL_LOADED)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.context.clock.set_system_time(datetime.now(UTC) + days(days_later))
        page = self.context.pages[0]
        page.goto("/")
        return page

    def close(self):
        if self.context:
            self.context.close()


@pytest.fixture
def phone(browser, chromium_path, tmp_path, site, learner):
    # No test may straddle the learner's 04:00.
    learner.time_zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    learner.save()
    phone = Phone(browser, chromium_path, tmp_path / "phone", site)
    yield phone
    phone.close()
    assert phone.errors == []


def log_in(page, learner):
    page.get_by_role("link", name="Log in").tap()
    page.get_by_label("E-mail").fill(learner.email)
    page.get_by_label("Password").fill("correct horse battery")
    page.get_by_role("button", name="Log in").tap()
    expect(page.locator("body")).to_have_attribute("data-stock", "full")


def fill(phone, learner):
    phone.site.start()
    page = phone.open()
    log_in(page, learner)
    eventually(lambda: page.evaluate(WORKER_IS_READY))
    return page


def restart(site, **environment):
    site.start(PORT=str(urlsplit(site.server.url).port), **environment)


def silence():
    data = BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000)
    return data.getvalue()


def rich_card(learner):
    picture, sound = uuid4(), uuid4()
    for digest, kind, data in [(picture, "image/png", PNG), (sound, "audio/wav", silence())]:
        learner.media.create(digest=digest, content_type=kind, size=len(data), data=data)
    html = f'<img src="/media/{picture}/"><audio src="/media/{sound}/"></audio>'
    html += "<math><msup><mi>x</mi><mn>2</mn></msup></math>"
    face = {"prompt": "rich", "answer": "x", "prompt_html": html, "answer_html": "x"}
    return ItemDraft("rich", "x", faces={"forward": face})


def start_offline(page, *, due, new):
    expect(page.get_by_text("No connection.")).to_be_visible()
    expect(page.locator("#due")).to_have_text(str(due))
    expect(page.locator("#new")).to_have_text(str(new))
    page.get_by_role("link", name="Study").tap()
    expect(page.get_by_role("button", name="Show answer")).to_be_visible()


def reviews(learner):
    today = learner.study_date(timezone.now())
    events = ReviewEvent.objects.filter(kind="review").order_by("at")
    rows = events.values_list("study_date", "card__item__front", "rating")
    return [((day - today).days, front, rating) for day, front, rating in rows]


def test_three_days_in_a_tunnel_count_once_each_on_its_own_day(phone, site, learner):
    change_settings(learner=learner, new_per_day=2)
    words = [ItemDraft(*pair) for pair in numbered_words(5).items()]
    make_deck(learner, [*words[:2], rich_card(learner), *words[2:]])
    fill(phone, learner)
    site.installation.kill_servers()

    page = phone.open()
    start_offline(page, due=0, new=2)
    rate(page, "1")
    expect(page.locator("#waiting")).to_have_text("1 answer waiting · no connection")
    page.reload()
    for prompt in ("Wort 2", "Wort 1"):
        expect_prompt(page, prompt)
        rate(page, "2")
    expect(page.get_by_role("heading", name="Session complete")).to_be_visible()
    expect(page.locator("#waiting")).to_contain_text("3 answers waiting")
    Device(open_review(learner)).answer(rating=3)

    page = phone.open(days_later=1)
    start_offline(page, due=1, new=2)
    expect_prompt(page, "Wort 1")
    rate(page, "2")
    eventually(lambda: page.evaluate("document.querySelector('.face img').naturalWidth"))
    eventually(lambda: page.evaluate("document.querySelector('.face audio').duration === 1"))
    expect(page.locator("msup")).to_be_visible()
    rate(page, "2")
    expect(page.locator("#waiting")).to_contain_text("5 answers waiting")

    page = phone.open(days_later=2)
    start_offline(page, due=1, new=2)
    for prompt in ("Wort 2", "Wort 3", "Wort 4"):
        expect_prompt(page, prompt)
        rate(page, "2")
    expect(page.locator("#waiting")).to_contain_text("8 answers waiting")
    page.goto("/progress/")
    expect(page.get_by_text("This page needs the server")).to_be_visible()
    page.get_by_label("Front", exact=True).fill("Maus")
    page.get_by_label("Back", exact=True).fill("mouse")
    page.get_by_role("button", name="Add").tap()
    expect(page.locator("#waiting")).to_contain_text("8 answers and 1 card waiting")

    restart(site, DAYS_LATER="2")
    expect(page.locator("#waiting")).to_be_empty()
    assert reviews(learner) == [
        *[(0, "Wort 1", 1), (0, "Wort 2", 3), (0, "Wort 1", 3), (0, "Wort 1", 3)],
        *[(1, "Wort 1", 3), (1, "rich", 3)],
        *[(2, "Wort 2", 3), (2, "Wort 3", 3), (2, "Wort 4", 3)],
    ]
    assert learner.items.filter(front="Maus", back="mouse").count() == 1


def test_typing_choosing_and_undoing_work_with_no_server(phone, site, learner):
    make_deck(learner, ask_by="typed")
    make_deck(learner, {"chat": "feline", "chien": "canine"}, name="French", ask_by="choice")
    page = fill(phone, learner)
    site.installation.kill_servers()
    page.get_by_role("button", name="Start review").tap()

    type_answer(page, "dog")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="canine").tap()
    expect(page.locator(".verdict")).to_contain_text("Wrong")
    page.get_by_role("button", name="Undo").tap()
    page.get_by_role("button", name="feline").tap()
    expect(page.locator(".verdict")).to_contain_text("Correct")
    page.keyboard.press("Enter")
    type_answer(page, "kitty")
    expect(page.locator(".comparison")).to_contain_text("kitty")
    page.get_by_role("button", name="I was right").tap()
    expect(page.locator("#waiting")).to_contain_text("3 answers waiting")

    restart(site)
    expect(page.locator("#waiting")).to_be_empty()
    standing = Attempt.objects.filter(undone=False).order_by("answered_at")
    assert list(standing.values_list("exercise__card__item__front", "verdict")) == [
        ("Hund", "correct"),
        ("chat", "correct"),
        ("Katze", "correct"),
    ]

    page.goto("/settings/")
    page.get_by_role("button", name="Log out").tap()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    site.installation.kill_servers()
    page.goto("/")
    expect(page.get_by_text("No cards are kept on this device.")).to_be_visible()


def test_study_runs_the_review_with_no_server(phone, site, learner):
    make_deck(learner)
    page = fill(phone, learner)
    site.installation.kill_servers()
    page.get_by_role("button", name="Study", exact=True).tap()
    expect(page.locator(".side").first).to_have_text("Hund")


def test_a_way_of_asking_can_be_picked_with_no_server(phone, site, learner):
    make_deck(learner)
    page = fill(phone, learner)
    site.installation.kill_servers()
    page.get_by_label("Ask by").select_option("Typing")
    page.get_by_role("button", name="Start review").tap()
    expect(page.get_by_role("button", name="Check")).to_be_visible()

    page.goto("/")
    page.get_by_label("Ask by").select_option("Typing")
    page.get_by_role("link", name="Study").tap()
    type_answer(page, "dog")
    expect(page.locator(".verdict")).to_contain_text("Correct")


def test_a_new_version_replaces_the_kept_one_and_sends_what_the_old_one_kept(phone, site, learner):
    make_deck(learner)
    page = fill(phone, learner)
    [old] = [name for name in page.evaluate("caches.keys()") if name != "media"]
    start_review(page)
    site.installation.kill_servers()
    rate(page, "2")
    expect(page.locator("#waiting")).to_contain_text("1 answer waiting")
    phone.close()

    restart(site, NEW_TEMPLATES="yes")
    page = phone.open()
    expect(page.locator(".daily-review")).to_contain_text("done today1")
    eventually(lambda: old not in page.evaluate("caches.keys()"))
    assert reviews(learner) == [(0, "Hund", 3)]
    site.installation.kill_servers()
    page = phone.open()
    expect(page.get_by_text("The next version")).to_be_visible()


def test_over_plain_http_the_open_player_carries_on(phone, site, learner):
    make_deck(learner)
    site.start(ALLOWED_HOSTS="mnemo.test")
    page = phone.open(host="mnemo.test")
    log_in(page, learner)
    assert page.evaluate("navigator.serviceWorker") is None
    start_review(page)
    site.installation.kill_servers()
    for prompt in ("Hund", "Katze"):
        expect_prompt(page, prompt)
        rate(page, "2")
    expect(page.locator("#waiting")).to_contain_text("2 answers waiting")
    phone.close()

    restart(site, ALLOWED_HOSTS="mnemo.test")
    page = phone.open(host="mnemo.test")
    expect(page.locator(".daily-review")).to_contain_text("done today2")
    all_sent(page)
    assert reviews(learner) == [(0, "Hund", 3), (0, "Katze", 3)]
