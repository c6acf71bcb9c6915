"""The card player, with the server there."""

import errno
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from apps.content.drafts import ItemDraft
from apps.memory.models import Card, ReviewEvent
from apps.practice.models import Attempt
from tests.browser.test_review import all_sent, expect_prompt, start_review
from tests.device import Device
from tests.factories import card_of, make_deck, numbered_words
from tests.serve.processes import eventually


def rate(page, key):
    page.keyboard.press("Space")
    page.keyboard.press(key)


def type_answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.keyboard.press("Enter")


def hold(page, pattern):
    """Requests that match are held until the returned function is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        page.unroute(pattern)

    return release


def test_cards_follow_and_misses_return_while_the_server_says_nothing(learner_page, learner):
    page, asked = learner_page, []
    make_deck(learner, numbered_words(8))
    start_review(page)
    release = hold(page, "**/study/answers/")
    for _ in range(10):
        asked.append(int(page.locator(".side").first.inner_text()[-1]))
        rate(page, "1" if asked[-1] in (1, 8) and asked.count(asked[-1]) == 1 else "2")
    assert asked == [1, 2, 3, 4, 5, 6, 1, 7, 8, 8]
    expect(page.locator("#waiting")).to_have_text("10 answers waiting")
    release()
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()
    expect(page.locator(".count")).to_have_text("8 of 8")
    expect(page.locator("#waiting")).to_be_empty()
    assert ReviewEvent.objects.count() == 10


def test_a_long_review_is_planned_a_batch_at_a_time(learner_page, learner):
    page = learner_page
    make_deck(learner, numbered_words(60), new_per_day=45)
    start_review(page)
    for number in range(1, 46):
        expect_prompt(page, f"Wort {number}")
        expect(page.locator(".count")).to_have_text(f"{number - 1} of 45")
        rate(page, "2")
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()


def test_a_reload_keeps_the_misses_and_the_undo(learner_page, learner):
    page = learner_page
    make_deck(learner)
    start_review(page)
    rate(page, "1")
    rate(page, "2")
    page.reload()
    expect_prompt(page, "Apfel")
    expect(page.locator(".count")).to_have_text("1 of 3")
    page.keyboard.press("u")
    for prompt in ("Katze", "Apfel", "Hund"):
        expect_prompt(page, prompt)
        rate(page, "2")
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect_prompt(page, "Hund")
    all_sent(page)
    assert Attempt.objects.filter(undone=False).count() == 3


def test_after_a_pause_what_another_device_answered_is_not_asked(learner_page, learner):
    page = learner_page
    make_deck(learner)
    start_review(page)
    other = Device(learner.sessions.get())
    other.answer(other.questions()[1], rating=3)
    page.clock.set_system_time(timezone.now() + timedelta(minutes=1))
    page.keyboard.press("Space")
    expect(page.locator(".count")).to_have_text("0 of 2")
    page.keyboard.press("2")
    expect_prompt(page, "Apfel")


def test_a_card_corrected_from_its_verdict_is_shown_and_marked_by_its_new_text(
    learner_page, learner
):
    page = learner_page
    make_deck(learner, {"Hund": "dgo", "Katze": "cat"}, ask_by="typed")
    start_review(page)
    type_answer(page, "hound")
    expect(page.get_by_role("button", name="Why do I keep")).to_be_visible()
    page.keyboard.press("e")
    page.get_by_role("textbox", name="Back", exact=True).fill("hound")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".card .side").last).to_have_text("hound")
    page.keyboard.press("u")
    type_answer(page, "hound")
    all_sent(page)
    assert Attempt.objects.get(undone=False).verdict == "correct"


def test_an_accepted_answer_is_right_after_an_undo(learner_page, learner):
    page = learner_page
    make_deck(learner, ask_by="typed")
    start_review(page)
    type_answer(page, "hound")
    page.get_by_role("button", name="I was right").click()
    with page.expect_response("**/study/again/") as reread:
        page.get_by_role("button", name="Accept “hound” from now on").click()
    reread.value.finished()
    page.get_by_role("button", name="Undo").click()
    type_answer(page, "hound")
    all_sent(page)
    assert Attempt.objects.get(undone=False).verdict == "correct"


def test_the_checker_may_ask_for_another_try(learner_page, learner):
    page = learner_page
    make_deck(learner, [ItemDraft("know", "wissen"), ItemDraft("know", "kennen")], ask_by="typed")
    start_review(page)
    type_answer(page, "kennen")
    expect(page.locator("form .notice")).to_be_visible()
    expect(page.get_by_label("Your answer")).to_have_value("kennen")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    assert not Attempt.objects.exists()


def test_a_slow_checker_still_has_the_word_unless_the_learner_has_decided(learner_page, learner):
    page = learner_page
    make_deck(learner, {"Elefant": "elephant"}, ask_by="typed")
    start_review(page)
    release = hold(page, "**/study/answers/")
    type_answer(page, "elefant")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    expect(page.get_by_text("Were you right?").first).to_be_visible()
    expect(page.locator(".comparison ins")).to_have_text("ph")
    release()
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    expect(page.locator(".verdict strong")).to_contain_text(
        Attempt.objects.get().get_verdict_display()
    )


@pytest.mark.parametrize("by", ["key", "touch"])
def test_a_card_is_flagged_buried_suspended_and_looked_up(learner_page, learner, by):
    page = learner_page
    make_deck(learner, numbered_words(4))
    start_review(page)

    def use(name, key):
        if by == "key":
            page.keyboard.press(key)
        else:
            page.get_by_role("button", name=name).click()

    use("History", "i")
    expect(page.locator(".card-history")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".card-history")).to_be_hidden()
    use("Flag", "f")
    expect(page.get_by_role("button", name="Flagged")).to_have_attribute("aria-pressed", "true")
    use("Bury", "b")
    expect_prompt(page, "Wort 2")
    use("Suspend", "@")
    expect_prompt(page, "Wort 3")
    use("Bury", "b")
    use("Undo", "u")
    expect_prompt(page, "Wort 3")
    expect(page.locator(".count")).to_have_text("0 of 2")
    all_sent(page)
    cards = Card.objects.order_by("id")[:3]
    assert [(card.flag, bool(card.buried_until), card.status) for card in cards] == [
        (1, True, "new"),
        (0, False, "suspended"),
        (0, False, "new"),
    ]


def test_multiple_choice_is_picked_on_starting(learner_page, learner):
    page = learner_page
    make_deck(learner)
    page.goto("/")
    page.get_by_label("Ask by").select_option("choice")
    page.get_by_role("button", name="Start review").click()
    page.get_by_role("button", name="cat").click()
    expect(page.locator(".verdict")).to_contain_text(re.compile("Wrong.*answer to “Katze”", re.S))
    assert card_of(learner, "Hund").misses == 1


def test_words_typed_ahead_of_a_slow_server_are_each_added(learner_page, learner):
    page, deck = learner_page, make_deck(learner, {})
    page.goto(f"/library/decks/{deck.uuid}/add/")
    release = hold(page, "**/add/")
    page.keyboard.type("rot\nred\nleer\n \nblau\nblue\ngelb\nyellow\ngr")
    expect(page.locator("#waiting")).to_have_text("4 cards waiting")
    release()
    expect(page.locator("#refusals")).to_contain_text(re.compile("Not saved: leer.*Back: "))
    expect(page.locator("#added .notice")).to_contain_text("gelb")
    expect(page.get_by_label("Front", exact=True)).to_have_text("gr")
    added = list(learner.items.order_by("id").values_list("front", "back"))
    assert added == [("rot", "red"), ("blau", "blue"), ("gelb", "yellow")]


def test_on_a_full_disk_answers_wait_and_the_learner_is_told_why(
    learner_page, learner, allowed_errors, settings, tmp_path
):
    page, settings.DATA_DIR = learner_page, tmp_path
    allowed_errors.append("507")
    make_deck(learner)
    start_review(page)
    with patch.object(Attempt, "save", side_effect=OSError(errno.ENOSPC, "No space left")):
        rate(page, "2")
        expect(page.locator("#waiting")).to_contain_text(
            "1 answer waiting · the server’s disk is full"
        )
    rate(page, "2")
    expect(page.locator(".count")).to_contain_text("2 of")
    eventually(lambda: ReviewEvent.objects.count() == 2)
    expect(page.locator("#waiting")).to_be_empty()
