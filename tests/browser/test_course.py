import re

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from apps.drills.course.questions import question_of
from apps.tracks.operations.course import set_words_per_day
from tests.browser.tapping import pause_between_taps
from tests.browser.test_accessibility import audit  # noqa: F401
from tests.drills.course import add_italian, course, play, sitting
from tests.factories import days
from tests.sessions import current
from tests.tracks.factories import make_track

# Chromium has no voices here, so this stands in for the system's, and keeps what it is given.
VOICE = """
    window.spoken = [];
    speechSynthesis.getVoices = () => [{ lang: "it-IT" }];
    speechSynthesis.speak = ({ text, rate }) => spoken.push([text, Math.round(rate * 10)]);
"""


@pytest.fixture
def context_options():
    return {"viewport": {"width": 360, "height": 740}}


@pytest.fixture
def track(learner, now, tmp_path):
    add_italian(tmp_path)
    track = make_track(learner, language="it")
    set_words_per_day(track=track, count=1, now=now)
    return track


@pytest.fixture
def later_page(learner_page, client, learner, live_server):
    """Logs in again, since weeks have passed."""

    def log_in():
        client.force_login(learner)
        cookie = client.cookies[settings.SESSION_COOKIE_NAME]
        learner_page.context.add_cookies(
            [{"name": cookie.key, "value": cookie.value, "url": live_server.url}]
        )
        return learner_page

    return log_in


def press(page, name):
    pause_between_taps(page)
    page.get_by_role("button", name=name, exact=True).last.click()


def at_rung(track, time_machine, sittings):
    for _ in range(sittings):
        play(track)
        set_words_per_day(track=track, count=0, now=timezone.now())
        time_machine.shift(days(course(track).next_due.toordinal() - course(track).day))
    return sitting(track)


def test_a_first_day(learner_page, track, audit):  # noqa: F811
    page = learner_page
    page.goto("/")
    press(page, "Study")
    expect(page.locator(".side")).to_have_text("il")
    expect(page.get_by_role("button", name="Listen")).to_be_hidden()
    audit()
    press(page, "I know this")
    expect(page.locator(".side")).to_have_text("pesce")
    press(page, "Learn it")
    press(page, "fish")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    audit()
    press(page, "Next")

    bank = page.get_by_role("group", name="Words to use").locator(":not([aria-disabled])")
    expect(bank.first).to_be_visible()
    words = question_of(current(sitting(track))).text.lower().strip(".").split()
    for word in words:
        bank.filter(has_text=re.compile(f"^{word}$", re.IGNORECASE)).first.press("Space")
    page.locator("[data-line] button").last.press("Space")
    page.keyboard.press("Space")  # A tile that is taken back has the focus.
    audit()
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    press(page, "Next")
    expect(page.locator(".summary")).to_contain_text("pesce fish", use_inner_text=True)


def test_a_tapped_word_is_a_hint_that_a_reload_keeps(track, time_machine, later_page, audit):  # noqa: F811
    track.owner.assumed_words.create(language="it", key="pesce", reason="said")
    session = at_rung(track, time_machine, 1)
    page = later_page()
    page.goto(session.get_absolute_url())
    with page.expect_response("**/state/"):
        press(page, "pesce")
    expect(page.locator("[data-gloss]")).to_have_text("pesce: fish")
    page.reload()
    expect(page.get_by_text("That counts as a hint.")).to_be_visible()
    audit()
    press(page, "è")
    expect(page.get_by_label("The missing word")).to_have_value("è")
    page.get_by_label("The missing word").fill("il")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    assert track.owner.events.latest("id").rating == 2


def test_dictation_is_spoken_and_can_be_slowed(track, time_machine, later_page):
    session = at_rung(track, time_machine, 2)
    page, text = later_page(), question_of(current(session)).text
    page.add_init_script(VOICE)
    page.goto(session.get_absolute_url())
    press(page, "Slowly")
    assert page.evaluate("spoken") == [[text, 10], [text, 6]]


def test_with_no_voice_it_gives_way_by_itself(track, time_machine, later_page):
    session = at_rung(track, time_machine, 2)
    page = later_page()
    page.goto(session.get_absolute_url())
    expect(page.get_by_text("Translate into Italian", exact=True)).to_be_visible()
