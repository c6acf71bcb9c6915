"""Double taps, slow requests, and what a swap or a reload must not lose, on a phone."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from apps.lessons.models import ExerciseState
from apps.practice.models import Attempt
from apps.tracks.models import Track
from tests.browser.tapping import pause_between_taps
from tests.browser.test_review import all_sent
from tests.factories import make_deck
from tests.lessons.study.playing import play, question, right_answer, start_only
from tests.lessons.world import PROSE, make_lesson
from tests.tracks.factories import word_list
from tests.worker import run_jobs


@pytest.fixture
def context_options():
    return {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def opening(learner_page, learner):
    def open_exercise(template_id, *, met=False, **options):
        lesson = make_lesson(learner, hints="always")
        if met:
            play(start_only(lesson, "fill_blank"))
        exercise = question(start_only(lesson, template_id, options))
        learner_page.goto(exercise.session.get_absolute_url())
        return exercise

    return open_exercise


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^\\s*{name}"))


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


def hold(page, pattern):
    """Posts to the address hang, and are listed."""
    held = []
    page.route(
        pattern,
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    return held


def start_review(page):
    page.goto("/")
    button(page, "Start review").press("Enter")
    page.wait_for_url("**/study/**")


def new_track(page):
    page.goto(reverse("tracks:new"))
    page.get_by_label("Greek").check()
    page.get_by_label("What is it for?").fill("travel")
    return button(page, "Next: grammar")


def forget_the_tab(page):
    """What is left is what a second device would know."""
    page.evaluate("sessionStorage.clear()")
    page.reload()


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
    learner_page.wait_for_url("**/grammar/**")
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


def test_a_hanging_form_says_so_is_sent_once_and_works_after_a_stop(learner_page):
    page = learner_page
    submit, held = new_track(page), hold(page, "**/languages/new/")
    # Playwright cannot look at a page that is being left, so the page looks at itself.
    sign = submit.evaluate("""async (button) => {
        const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        const sign = document.querySelector(".slow-sign[aria-live]");
        button.click();
        await wait(300);
        const texts = [sign.textContent];
        button.click();
        await wait(1000);
        texts.push(sign.textContent);
        stop();
        await wait(100);
        return [...texts, sign.textContent];
    }""")
    assert (sign, len(held)) == (["", "Still working…", ""], 1)
    page.unroute("**/languages/new/")
    submit.press("Enter")
    page.wait_for_url("**/grammar/**")


@pytest.mark.parametrize(("reply_is_lost", "tracks"), [(True, 1), (False, 2)])
def test_after_back_a_form_acts_again_unless_its_reply_was_lost(
    learner_page, allowed_errors, reply_is_lost, tracks
):
    allowed_errors.append("favicon.ico")  # The gateway's page names no icon.

    def lose_reply(route):
        route.fetch(max_redirects=0)
        route.fulfill(status=504, content_type="text/html", body="Gateway timeout")

    page = learner_page
    allowed_errors.append("504")
    submit = new_track(page)
    token = page.locator("[name=csrfmiddlewaretoken]").input_value()
    if reply_is_lost:
        page.route("**/languages/new/", lose_reply, times=1)
    with page.expect_event("load"):
        submit.press("Enter")
    page.go_back()
    # Routing turns off the cache, from which a browser would restore this.
    page.locator("[name=csrfmiddlewaretoken]").evaluate("(field, t) => (field.value = t)", token)
    page.get_by_label("Greek").check()
    page.get_by_label("What is it for?").fill("travel")
    submit.press("Enter")
    page.wait_for_url("**/grammar/**")
    assert Track.objects.count() == tracks


def open_vocabulary(page, action):
    new_track(page).press("Enter")
    page.get_by_role("link", name="Next: vocabulary").press("Enter")
    page.get_by_label("What do you want to talk about?").fill("Coffee")
    with page.expect_navigation():
        button(page, action).press("Enter")


def test_a_slow_htmx_form_says_so_is_sent_once_and_keeps_the_next_word(learner_page):
    page = learner_page
    open_vocabulary(page, "Add words by hand")
    held, word = hold(page, "**/add/"), page.get_by_label("Word", exact=True)
    word.fill("το γάλα")
    page.get_by_label("Meaning").fill("milk")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    word.fill("το τσ")
    expect(page.locator(".slow-sign")).to_have_text("Still working…")
    held[0].continue_()
    expect(page.get_by_role("status")).to_have_text("Added “το γάλα”.")
    page.keyboard.type("άι")
    expect(word).to_have_value("το τσάι")
    expect(page.get_by_label("Meaning")).to_have_value("")
    expect(page.locator(".slow-sign")).to_be_empty()
    assert len(held) == 1


def test_a_second_press_is_not_queued_behind_the_first(learner_page):
    page = learner_page
    page.goto("/")
    held = hold(page, "**/slow/")
    page.evaluate("""() => {
        const html = '<button hx-post="/slow/" hx-swap="none">Slow</button>';
        document.querySelector("main").insertAdjacentHTML("afterbegin", html);
        htmx.process(document.body);
    }""")
    button(page, "Slow").press("Enter")
    button(page, "Slow").press("Enter")
    page.wait_for_timeout(100)
    held[0].fulfill(status=204)
    page.wait_for_timeout(300)
    assert len(held) == 1
    with page.expect_request("**/slow/"):
        button(page, "Slow").press("Enter")


def test_an_arriving_answer_leaves_the_next_question_and_polls_quietly(
    learner_page, learner, model
):
    page, polls = learner_page, []
    model.queue({"points": [{"statement": "It is the pigment.", "quote": "a green pigment"}]})
    page.goto(reverse("lessons:ask", args=[make_lesson(learner, PROSE).deck.uuid]))
    page.route("**/ai/**", lambda route: polls.append(route), times=1)
    box = page.locator("[name=question]")
    box.fill("Why green?")
    button(page, "Ask").press("Enter")
    with page.expect_request("**/ai/**"):
        expect(page.get_by_text("Reading the text…")).to_be_visible()
    box.fill("And what is")
    page.wait_for_timeout(1200)
    assert page.locator(".slow-sign").text_content() == ""
    run_jobs()
    polls[0].continue_()
    expect(page.locator("article")).to_contain_text("It is the pigment.")
    page.keyboard.type(" xylem?")
    expect(box).to_have_value("And what is xylem?")


def test_arriving_suggestions_leave_the_guidance(learner_page, model):
    page = learner_page
    model.queue(word_list("ο καφές"))
    open_vocabulary(page, "Suggest words")
    page.wait_for_url("**/suggestions/**")
    page.locator("[name=guidance]").fill("more")
    run_jobs()
    expect(button(page, "Accept list")).to_be_visible()
    page.keyboard.type(" verbs")
    expect(page.locator("[name=guidance]")).to_have_value("more verbs")


def test_a_chat_reply_leaves_the_next_message(learner_page):
    page = learner_page
    page.goto(reverse("quiz:chat"))
    held, box = hold(page, "**/chat/"), page.get_by_label("Message")
    box.fill("study create German en de")
    box.press("Enter")
    page.keyboard.type("study add")
    expect(page.locator(".slow-sign")).to_have_text("Still working…")
    held[0].continue_()
    expect(page.locator("#chat-set")).to_contain_text("German")
    expect(box).to_have_value("study add")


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
