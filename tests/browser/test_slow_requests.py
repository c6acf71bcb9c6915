"""On a phone, a slow request says so, is sent once, and loses nothing typed meanwhile."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from apps.tracks.models import Track
from tests.browser.forms import PHONE, button, new_track
from tests.lessons.world import PROSE, make_lesson
from tests.tracks.factories import word_list
from tests.worker import run_jobs


@pytest.fixture
def context_options():
    return PHONE


def hold(page, pattern):
    """Posts to the address hang, and are listed."""
    held = []
    page.route(
        pattern,
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    return held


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
    page.wait_for_url("**/course/**")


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
    page.get_by_label("Language").select_option("el")
    page.get_by_label("What is it for?").fill("travel")
    submit.press("Enter")
    page.wait_for_url("**/course/**")
    assert Track.objects.count() == tracks


def open_vocabulary(page, action):
    new_track(page).press("Enter")
    page.get_by_role("link", name="Vocabulary").press("Enter")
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
    page.route("**/jobs/**", lambda route: polls.append(route), times=1)
    box = page.locator("[name=question]")
    box.fill("Why green?")
    button(page, "Ask").press("Enter")
    with page.expect_request("**/jobs/**"):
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
