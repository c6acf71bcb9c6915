"""On a phone, a question keeps its keys and its state through a tap or a reload."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from apps.lessons.models import ExerciseState
from apps.practice.models import Attempt
from tests.browser.forms import PHONE, button, start_review
from tests.browser.test_review import all_sent
from tests.factories import make_deck
from tests.lessons.study.playing import right_answer


@pytest.fixture
def context_options():
    return PHONE


def forget_the_tab(page):
    """What is left is what a second device would know."""
    page.evaluate("sessionStorage.clear()")
    page.reload()


def test_the_keys_carry_on_after_missed_and_a_reload_keeps_the_recital(opening, page):
    opening("recite")
    lines = page.locator("[data-line]:visible")
    page.keyboard.press("Space")
    page.get_by_text("Missed").first.tap()
    page.keyboard.press("Space")
    with page.expect_response(lambda reply: "revealed=3" in (reply.request.post_data or "")):
        page.keyboard.press("Enter")
    expect(lines).to_have_count(3)
    for reload in (page.reload, lambda: forget_the_tab(page)):
        reload()
        expect(lines).to_have_count(3)
        expect(page.locator("[name=missed]").first).to_be_checked()


@pytest.mark.parametrize("by_pointer", [True, False])
def test_typing_and_enter_carry_on_after_sure(learner_page, learner, by_pointer):
    page = learner_page
    make_deck(learner, {"Hund": "dog"}, ask_by="typed")
    start_review(page)
    page.get_by_label("Your answer").press("d")
    if by_pointer:
        page.get_by_text("Sure", exact=True).tap()
        expect(page.get_by_label("Your answer")).to_be_focused()
    else:
        page.get_by_label("Sure", exact=True).press("Space")
    page.keyboard.type("og")
    page.keyboard.press("Enter")
    all_sent(page)
    attempt = Attempt.objects.get()
    assert (attempt.response["answer"], attempt.confidence) == ("dog", "sure")


@pytest.mark.parametrize("server_is_told", [True, False])
def test_a_hint_counts_after_a_reload(opening, page, server_is_told):
    exercise = opening("fill_blank")
    if server_is_told:
        with page.expect_response("**/state/"):
            page.get_by_text("Show a hint").tap()
        forget_the_tab(page)
    else:
        page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
        page.get_by_text("Show a hint").tap()
        page.reload()
    expect(page.locator(".hint p")).to_be_visible()
    for name, word in right_answer(exercise).items():
        page.locator(f"[name={name}]").fill(word)
    button(page, "Check").press("Enter")
    expect(page.locator("[hx-post$='/next/']")).to_be_visible()
    assert Attempt.objects.get(exercise=exercise).hint_used
    assert ExerciseState.objects.exists() is server_is_told


def test_another_device_does_not_restart_the_clock(opening, page):
    opening("quickfire", met=True, time_limit=60)
    with page.expect_response("**/state/"):
        button(page, "Start").tap()
    started = ExerciseState.objects.get().clock_started_at
    ExerciseState.objects.update(clock_started_at=started - timedelta(seconds=61))
    forget_the_tab(page)
    button(page, "Start").press("Enter")
    expect(page.locator(".card")).to_contain_text("Time ran out.")
