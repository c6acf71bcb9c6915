from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from apps.leitner.operations import change_settings
from tests.browser.test_review import expect_prompt
from tests.factories import days, make_deck, numbered_words


def test_an_exam_is_set_followed_and_kept_for_offline(learner_page, learner):
    page = learner_page
    change_settings(learner=learner, new_per_day=1)
    make_deck(learner)
    deck = make_deck(learner, numbered_words(6), name="Biology")
    page.goto(reverse("leitner:deck_exam", args=[deck.uuid]))
    page.get_by_label("Date of the exam").fill(str(learner.study_date(timezone.now()) + days(5)))
    page.get_by_role("button", name="Plan for it").click()
    page.wait_for_url(f"**/{deck.uuid}/")

    with page.expect_response("**/readiness/"):
        page.goto("/")
    expect(page.locator(".exams")).to_contain_text("Today’s share: 2 questions, all new.")
    expect(page.locator(".exams dd").last).to_have_text("0%")
    page.wait_for_selector("[data-stock=full]")
    page.goto("/offline/")
    expect(page.locator("#outlook")).to_contain_text("2 exam cards will be asked first.")
    expect(page.locator("#new")).to_have_text("0")

    page.goto("/")
    page.get_by_role("button", name="Start review").click()
    expect_prompt(page, "Wort 1")
