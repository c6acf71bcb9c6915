"""On a phone, a double tap acts once."""

import pytest
from playwright.sync_api import expect

from apps.practice.models import Attempt
from apps.tracks.models import Track
from tests.browser.forms import PHONE, button, new_track, start_review
from tests.browser.tapping import pause_between_taps
from tests.browser.test_review import all_sent
from tests.factories import make_deck
from tests.serve.processes import eventually


@pytest.fixture
def context_options():
    return PHONE


def double_tap(control, *, until=None):
    """Two taps 150 ms apart by their own time stamps, however long the page takes in between."""
    page = control.page
    control.tap(trial=True)
    box = control.bounding_box()
    point = {"x": box["x"] + box["width"] * 0.5, "y": box["y"] + box["height"] / 2}
    devtools = page.context.new_cdp_session(page)
    pause_between_taps(page)
    began = page.evaluate("Date.now()") / 1000
    for count, at in enumerate((began, began + 0.15), start=1):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
            devtools.send("Input.dispatchMouseEvent", point | event)
        if until and count == 1:
            expect(until).to_be_visible()
    page.wait_for_timeout(300)


def test_a_double_tap_on_show_answer_only_shows_it(learner_page, learner):
    page = learner_page
    make_deck(learner)
    start_review(page)
    box = button(page, "Show answer").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    pause_between_taps(page)
    assert not Attempt.objects.exists()
    expect(button(page, "Known")).to_be_focused()
    page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    expect(page.locator(".count")).to_contain_text("1 of 3")


def test_a_double_tap_on_undo_takes_back_one(learner_page, learner):
    page = learner_page
    make_deck(learner)
    start_review(page)
    for done in (1, 2):
        button(page, "Show answer").evaluate("button => button.click()")
        button(page, "Known").evaluate("button => button.click()")
        expect(page.locator(".count")).to_contain_text(f"{done} of 3")
    double_tap(button(page, "Undo"), until=page.get_by_text("1 of 3"))
    eventually(Attempt.objects.filter(undone=True).exists)
    all_sent(page)
    assert Attempt.objects.filter(undone=True).count() == 1


def test_a_double_tap_on_check_leaves_the_verdict(opening, page):
    opening("fill_blank")
    page.locator("[data-box], .answer-box").first.fill("wrong")
    verdict = page.locator("[hx-post$='/next/']")
    double_tap(button(page, "Check"), until=verdict)
    expect(verdict).to_be_visible()


def test_reveal_takes_quick_taps_but_the_last_does_not_submit(opening, page):
    exercise = opening("recite")
    reveal = button(page, "Reveal")
    reveal.press("Enter")
    for shown in (3, 5, 7):
        double_tap(reveal)
        expect(page.locator("[data-line]:visible")).to_have_count(shown)
    double_tap(reveal)
    expect(button(page, "Done")).to_be_visible()
    assert not Attempt.objects.filter(exercise=exercise).exists()


def test_quick_taps_on_a_drum_all_count(opening, page):
    opening("rhythm_tap", met=True)
    double_tap(button(page, "DUM"))
    expect(page.locator("[data-taps]")).to_have_text("DUM DUM")


def test_a_double_tap_makes_one_track(learner_page):
    double_tap(new_track(learner_page))
    learner_page.wait_for_url("**/course/**")
    assert Track.objects.count() == 1


def test_a_second_tap_does_not_act_on_the_next_page(learner_page):
    page = learner_page
    page.goto("/")
    visits = []
    page.on("request", lambda request: request.is_navigation_request() and visits.append(request))
    # The next page listens by the time that its scripts have added this.
    arrived = page.locator("body:has(.slow-sign)").get_by_role("heading", name="Starter decks")
    double_tap(page.get_by_role("link", name="Library").first, until=arrived)
    assert len(visits) == 1
