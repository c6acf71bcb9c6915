"""The lesson exercises that need a script, by pointer and without dragging."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from apps.lessons.creation.operations import delete_tidbit
from apps.lessons.creation.stored import content_of
from tests.browser.tapping import pause_between_taps
from tests.lessons.study.playing import question, start_only
from tests.lessons.world import POEM, PROSE, make_lesson

STANZA = POEM.split("\n\n")[1].splitlines()


@pytest.fixture
def context_options():
    return {"viewport": {"width": 390, "height": 800}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_stanza_is_ordered_by_dragging_and_by_keyboard(opening, page):
    opening("stanza_reconstruct")
    for line in reversed(STANZA[1:]):
        top = page.locator("[data-grip]").first
        page.locator("[data-grip]", has_text=line).drag_to(top, target_position={"x": 9, "y": 2})
    page.get_by_role("button", name=f"Move up: {STANZA[0]}").focus()
    for _ in range(3):
        page.keyboard.press("Enter")
    press(page, "Check")
    expect(page.locator(".card")).to_contain_text("4 of 4 right")


def test_ideas_are_linked_by_dragging_and_by_keyboard(opening, page):
    first, *others = opening("concept_connect", PROSE, met=True).content["parts"]

    def ends(part):
        return (
            page.locator("[data-from]").filter(has=page.get_by_text(part["prompt"], exact=True)),
            page.locator("[data-to]", has_text=part["answer"]),
        )

    source, target = ends(first)
    source.drag_to(target)
    for part in others:
        for button in ends(part):
            button.press("Enter")
    expect(page.locator(".links line")).to_have_count(4)
    press(page, "Check")
    expect(page.locator(".card")).to_contain_text("4 of 4 right")


def test_quickfire_sends_itself_when_time_runs_out(opening, page):
    page.clock.install()
    exercise = opening("quickfire", met=True, time_limit=30)
    press(page, "Start")
    for part in exercise.content["parts"][:2]:
        page.keyboard.type(part["answer"])
        page.keyboard.press("Enter")
    page.clock.fast_forward(31_000)
    expect(page.locator(".card")).to_contain_text("2 of 5 right. Time ran out.")


def test_reloading_does_not_restart_the_quickfire_clock(opening, page):
    page.clock.install()
    opening("quickfire", met=True, time_limit=60)
    press(page, "Start")
    page.clock.fast_forward(40_000)
    page.reload()
    press(page, "Start")
    page.clock.fast_forward(21_000)
    expect(page.locator(".card")).to_contain_text("0 of 5 right. Time ran out.")


def test_a_recital_is_revealed_line_by_line(opening, page):
    opening("recite")
    expect(page.get_by_text(STANZA[0])).to_be_hidden()
    for _ in range(8):
        press(page, "Reveal the next line")
    page.locator("[data-line]", has_text=STANZA[1]).click()
    pause_between_taps(page)
    press(page, "Done")
    expect(page.locator(".card")).to_contain_text("7 of 8 right")


def test_a_dropped_line_shows_in_a_recital_once_it_is_reached(learner_page, learner):
    page, lesson = learner_page, make_lesson(learner)
    delete_tidbit(lesson=lesson, origin=content_of(lesson).tidbits[1].origin, now=timezone.now())
    page.goto(question(start_only(lesson, "recite")).session.get_absolute_url())
    cue = page.locator(".recital").get_by_text(STANZA[1])

    expect(cue).to_be_hidden()
    press(page, "Reveal the next line")
    expect(cue).to_be_visible()
    for _ in range(6):
        press(page, "Reveal the next line")
    pause_between_taps(page)
    press(page, "Done")
    expect(page.locator(".card")).to_contain_text("7 of 7 right")


def test_a_line_that_was_right_opens_to_its_own_verdict(opening, page):
    opening("recite")
    for _ in range(8):
        press(page, "Reveal the next line")
    pause_between_taps(page)
    press(page, "Done")
    why = page.get_by_role("button", name="Why do I keep missing this?")
    expect(page.locator(".card")).to_contain_text("8 of 8 right")
    page.locator(".marked-parts summary", has_text=STANZA[1]).click()
    expect(why).to_have_count(0)
    press(page, "I was wrong")
    expect(page.locator(".card")).to_contain_text("7 of 8 right")
    expect(why).to_have_count(1)


def test_a_gap_does_not_ask_for_a_translation(opening, page):
    opening("fill_blank")
    expect(page.get_by_label("Your answer")).to_have_attribute("placeholder", "Your answer")


def test_a_rhythm_is_tapped_on_two_keys(opening, page):
    opening("rhythm_tap")
    page.keyboard.type("jj")
    press(page, "Start again")
    page.keyboard.type("jffjfjf")
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    expect(page.locator(".card")).to_contain_text("of your 7 taps fell on the beat")


def test_a_hint_and_a_doubt_reach_the_attempt_and_skip_needs_no_answer(opening, page):
    exercise = opening("fill_blank")
    page.get_by_label("Unsure").check()
    page.get_by_text("Show a hint").click()
    expect(page.get_by_text("f·······", exact=True).first).to_be_visible()
    page.keyboard.type("feathers\n")
    expect(page.locator(".verdict")).to_contain_text("Correct")
    assert (exercise.attempt.hint_used, exercise.attempt.confidence) == (True, "unsure")

    press(page, "Next")
    press(page, "Skip")
    expect(page.locator(".exercise")).to_contain_text("Skipped")


def test_choosing_a_goal_sets_the_dots(learner_page, learner):
    learner_page.goto(f"/lessons/{make_lesson(learner).deck.uuid}/tune/")
    next_line = learner_page.get_by_role("radiogroup", name="Next line")
    expect(next_line.get_by_label("5 of 5")).to_be_checked()
    learner_page.get_by_label("Understand").check()
    expect(next_line.get_by_label("2 of 5")).to_be_checked()
