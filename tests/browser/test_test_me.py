import pytest
from playwright.sync_api import expect

from tests.browser.tapping import pause_between_taps
from tests.drills.scripts import marks, writer_and
from tests.scripted_model import http_error
from tests.tracks.factories import make_track
from tests.worker import run_jobs


@pytest.fixture
def page_at_start(learner_page, learner):
    track = make_track(learner, ["articles", "present"], ["food"], language="de")
    learner_page.goto(f"/languages/{track.uuid}/test/")
    return learner_page


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def begin(page, sentences):
    page.get_by_label("A number of sentences").check()
    page.get_by_label("How many sentences?").fill(str(sentences))
    press(page, "Start")
    page.wait_for_url("**/study/**")


def translate(page, text):
    expect(page.get_by_role("textbox", name="Your answer")).to_be_focused()
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def wait_for_the_model(page, words):
    expect(page.get_by_text(words)).to_be_visible()
    run_jobs()


def row(page, name):
    return page.locator(".verdict", has_text=name)


def test_a_session_with_a_model(page_at_start, model):
    page = page_at_start
    model.always(writer_and(marks("wrong", "wrong", ["close", "not_tested"])))
    begin(page, 2)
    wait_for_the_model(page, "Writing your next sentence")
    expect(page.locator(".card")).to_contain_text("I drink 1 coffees.")
    expect(page.locator(".card .badge")).to_contain_text(["Gender and articles", "Food and café"])
    expect(page.get_by_text("1 of 2")).to_be_visible()

    translate(page, "Ich trinkt Kafee.")
    wait_for_the_model(page, "Grading it")
    expect(page.locator(".verdict strong")).to_contain_text(["Wrong", "Close", "Not tested"])
    expect(page.locator("#announcer")).to_contain_text("The sentence is wrong.")

    row(page, "der Kaffee").get_by_text("Change").click()
    press(row(page, "der Kaffee"), "Wrong")
    expect(row(page, "der Kaffee").locator("strong")).to_contain_text("Wrong")
    model.queue(marks())
    press(page, "Ask for a re-grade")
    wait_for_the_model(page, "Grading it")
    expect(page.locator(".verdict strong")).to_contain_text(["Correct", "Wrong", "Correct"])

    page.keyboard.press("Enter")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    translate(page, "I drink 2 coffees")
    expect(page.get_by_role("region", name="Recent attempts")).to_contain_text("Ich trinkt Kafee.")
    press(page, "Next")
    expect(page.locator("section", has_text="Needs work").last).to_contain_text("der Kaffee")


def test_a_failing_model_loses_nothing(page_at_start, model):
    page = page_at_start
    model.always(writer_and(lambda request: http_error(503)))
    model.queue(http_error(429))
    begin(page, 1)
    wait_for_the_model(page, "Writing your next sentence")
    press(page, "Retry")
    wait_for_the_model(page, "Writing your next sentence")
    translate(page, "Kaffee trinke ich.")
    wait_for_the_model(page, "Grading it")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Kaffee trinke ich.")).to_be_visible()
    page.get_by_text("Grade it myself").click()
    page.get_by_text("Grade each point").press("Enter")
    press(row(page, "Gender and articles"), "Close")
    press(page, "Yes")
    expect(page.locator(".verdict strong")).to_contain_text(["Close", "Correct", "Not tested"])
    expect(page.get_by_role("button", name="Retry")).to_be_hidden()


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 360, "height": 740}}])
def test_a_session_with_no_model_on_a_phone(page_at_start):
    page = page_at_start
    page.on("dialog", lambda dialog: dialog.accept())
    begin(page, 2)
    translate(page, "Kalt ist die Suppe.")
    expect(page.get_by_text("Die Suppe ist kalt.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_text("Grade each point").click()
    press(row(page, "Gender and articles"), "Correct")
    expect(page.locator(".verdict strong")).to_contain_text(["Correct", "Not graded yet"])
    expect(page.get_by_role("group", name="Your verdict on die Suppe")).to_be_focused()
    pause_between_taps(page)
    press(row(page, "die Suppe"), "Not tested")
    expect(page.locator(".verdict strong")).to_contain_text(["Correct", "Not tested"])
    press(page, "Next")

    expect(page.get_by_text("Present tense")).to_be_visible()
    press(page, "Flag a bad sentence")
    expect(page.get_by_text("Gender and articles")).to_be_visible()
    expect(page.get_by_text("2 of 2")).to_be_visible()
    press(page, "I don’t know")
    press(page, "Next")

    expect(page.get_by_role("heading", name="Session complete")).to_be_visible()
    page.get_by_role("link", name="Journal").click()
    page.wait_for_url("**/journal/")
    page.get_by_role("searchbox").fill("suppe")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_text("Add a note").click()
    page.get_by_role("textbox", name="Your note").fill("Either order works.")
    press(page, "Save note")
    expect(page.get_by_text("Edit the note")).to_be_visible()
    page.reload()
    expect(page.locator("article .notice")).to_have_text("Either order works.")
