from playwright.sync_api import expect

from apps.remediation.causes import Cause
from tests.browser.tapping import pause_between_taps
from tests.browser.test_review import all_sent
from tests.factories import days
from tests.remediation.stories import (
    FACT,
    PERSON,
    known_deck,
    practise,
    repaired,
    right_response,
    start_repair,
)
from tests.sessions import start_review
from tests.tracks.factories import make_track


def type_answer(page, text, verdict):
    page.get_by_label("Your answer").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).to_contain_text(verdict)
    pause_between_taps(page)
    page.get_by_role("button", name="Next").click()


def answer_rightly(page, learner):
    expect(page.locator("form[data-answer]")).to_be_visible()
    page.wait_for_load_state()
    exercise = learner.sessions.latest("id").exercises.latest("position")
    response = right_response(exercise)
    if "choice" in response:
        page.keyboard.press(str(response["choice"] + 1))
        expect(page.locator(".verdict strong")).to_contain_text("Correct")
        pause_between_taps(page)
        page.get_by_role("button", name="Next").click()
    else:
        type_answer(page, response["answer"], "Correct")


def test_kennen_and_wissen_are_told_apart_with_no_model(learner_page, learner, now, time_machine):
    page = learner_page
    time_machine.move_to(now, tick=True)  # Answers given at one instant would have no order.
    known_deck(learner, {PERSON: "kennen", FACT: "wissen"})
    page.goto("/")
    page.get_by_role("button", name="Start review").click()
    type_answer(page, "kennen", "Correct")
    type_answer(page, "kennen", "Wrong")
    type_answer(page, "kennen", "Wrong")
    type_answer(page, "wissen", "Correct")

    expect(page.locator(".repair")).to_contain_text("You may be mixing it up with kennen.")
    expect(page.locator(".repair")).to_contain_text("Twice you typed the answer to")
    page.get_by_role("button", name="Yes, that’s it").click()
    expect(page.get_by_role("heading", name="Side by side")).to_be_visible()
    page.get_by_role("button", name="Got it").click()
    expect(page.locator(".count")).to_contain_text("1 of 7")
    for _ in range(6):
        answer_rightly(page, learner)
    expect(page.get_by_role("heading", name="Practice done")).to_be_visible()

    time_machine.shift(days(1))
    page.goto("/")
    page.get_by_role("button", name="Start review").click()
    expect(page.locator(".exercise .notice")).to_contain_text("A quick check")
    expect(page.locator(".side")).to_have_text("wissen")
    page.get_by_role("button", name=FACT).click()
    expect(page.locator(".verdict strong")).to_contain_text("Correct")

    all_sent(page)
    page.goto("/mistakes/")
    expect(page.get_by_role("heading", name="Resolved 1")).to_be_visible()


def test_grammar_is_checked_by_typing_into_its_gaps(learner_page, learner, now, time_machine):
    page = learner_page
    page.set_viewport_size({"width": 360, "height": 700})
    make_track(learner, ["separable-verbs"], language="de")
    repaired(learner.items.get(), Cause.FORGOT)
    time_machine.shift(days(1))
    page.goto("/mistakes/")
    page.get_by_role("button", name="Check it now").click()
    expect(page.get_by_label("Gap 1 of 2")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    forms = right_response(learner.sessions.latest("id").exercises.get())
    page.get_by_label("Gap 1 of 2").fill(forms["gap1"])
    page.keyboard.press("Enter")
    expect(page.get_by_label("Gap 2 of 2")).to_be_focused()
    page.keyboard.insert_text(forms["gap2"])
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).to_contain_text("Correct")
    pause_between_taps(page)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading", name="Resolved")).to_be_visible()


def test_a_timed_recall_is_sent_when_its_clock_runs_out(learner_page, learner, now):
    page = learner_page
    practise(known_deck(learner), {FACT: [{"answer": "", "timed_out": True}]})
    session = start_repair(learner.episodes.get(), Cause.OUT_OF_TIME)
    page.clock.install()
    page.goto(session.get_absolute_url())
    expect(page.locator("[data-running]")).to_be_visible()
    page.clock.run_for(30_000)
    expect(page.locator(".verdict")).to_contain_text("out of time")


def test_on_a_phone_a_slip_is_shown_and_explained_clear_of_the_buttons(learner_page, learner, now):
    page = learner_page
    page.set_viewport_size({"width": 360, "height": 700})
    known_deck(learner, {"the dog": "der Hund"})
    page.goto(start_review(learner).get_absolute_url())
    page.get_by_label("Your answer").fill("die Hund")
    page.keyboard.press("Enter")
    expect(page.locator(".comparison dd")).to_have_text(["die Hund", "der Hund"])
    expect(page.locator(".comparison :is(del, ins)")).to_have_text(["i", "r"])

    page.get_by_role("button", name="Why do I keep missing this?").click()
    expect(page.locator(".repair")).to_be_focused()
    panel, buttons = (page.locator(each).bounding_box() for each in (".repair", ".controls"))
    assert panel["y"] + panel["height"] <= buttons["y"]
