"""Practice tests."""

from io import BytesIO

import pypdfium2
from playwright.sync_api import expect

from tests.browser.tapping import pause_between_taps
from tests.factories import WORDS, make_deck


def open_chooser(page, deck, ways):
    page.goto(f"/study/these/?deck={deck.uuid}")
    page.get_by_label("Answered by").select_option(ways)


def box(page, prompt):
    return page.get_by_role("listitem").filter(has_text=prompt).get_by_role("textbox")


def test_answers_outlast_failed_requests_and_a_reload(learner_page, learner, allowed_errors):
    page = learner_page
    allowed_errors.extend(["ERR_FAILED", "htmx:"])
    open_chooser(page, make_deck(learner), "Typing")
    page.get_by_role("button", name="Start the test").click()
    box(page, "Hund").fill("dog")
    page.keyboard.press("Enter")
    expect(page.locator("#saving")).to_have_text("Saved")

    page.route("**/{drafts,hand-in}/", lambda route: route.abort())
    box(page, "Katze").fill("kitten")
    expect(page.locator("#saving")).to_contain_text("Kept on this device")
    page.reload()
    expect(page.locator("#answered")).to_have_text("2 of 3 answered")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_role("alert")).to_contain_text("What you typed is still here")
    assert questions == ["Hand it in with 1 question left blank?"]

    page.unroute("**/{drafts,hand-in}/")
    pause_between_taps(page)
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#score")).to_contain_text("33% · 1 of 3 right")
    pause_between_taps(page)
    page.get_by_role("button", name="I was right").click()
    expect(page.locator("#score")).to_contain_text("67% · 2 of 3 right")
    pause_between_taps(page)
    page.get_by_role("button", name="Study the miss").click()
    expect(page.locator(".side").first).to_have_text("Apfel")
    expect(page.locator(".count")).to_have_text("0 of 1")


def test_it_prints_with_the_key_on_a_page_of_its_own(learner_page, learner):
    page = learner_page
    open_chooser(page, make_deck(learner), "Typing")
    page.get_by_role("button", name="Print one").click()
    expect(page.get_by_role("heading", name="Answer key")).to_be_visible()
    pdf = pypdfium2.PdfDocument(BytesIO(page.pdf()))
    questions, key = (each.get_textpage().get_text_range() for each in pdf)
    assert all(front in questions and back in key for front, back in WORDS.items())
    assert not any(word in questions for word in (*WORDS.values(), "Library", "Print"))
