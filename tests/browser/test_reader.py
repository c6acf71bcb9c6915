import io
import wave

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import pause_between_taps
from tests.browser.test_accessibility import audit  # noqa: F401
from tests.drills.course import add_italian
from tests.material.books import SRT
from tests.reader.factories import shelve
from tests.reader.test_words import STORY
from tests.serve.processes import eventually


@pytest.fixture
def context_options():
    return {"viewport": {"width": 360, "height": 740}}


def word(page, text):
    return page.locator("[data-word]").get_by_text(text, exact=True).first


def press(page, name, role="button"):
    pause_between_taps(page)
    page.get_by_role(role, name=name).click()


def test_a_tap_gives_the_meaning_and_a_second_makes_a_card(learner_page, learner, tmp_path, audit):  # noqa: F811
    add_italian(tmp_path)
    page = learner_page
    page.goto(shelve(learner, text=STORY, language="it").get_absolute_url())
    word(page, "gatti").click()
    expect(page.get_by_role("radio", name="cat", exact=True)).to_be_checked()
    audit()
    press(page, "Save")
    expect(word(page, "gatto")).to_have_class("learning")
    assert learner.items.get().back == "cat"

    press(page, "new words here")
    expect(word(page, "casa")).to_have_class("known")
    press(page, "Undo")
    expect(word(page, "casa")).to_have_class("new")


def test_a_phrase_by_keys_and_the_place(learner_page, learner):
    page, book = learner_page, shelve(learner)
    page.goto(book.get_absolute_url())
    page.get_by_role("article").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Der Hund", level=2)).to_be_visible()
    expect(page.get_by_label("Meaning")).to_be_focused()
    page.keyboard.type("the dog\n")
    expect(page.get_by_text("is in your course")).to_be_visible()

    press(page, "Next", role="link")
    assert eventually(learner.books.filter(place=2).exists)
    page.reload()
    expect(page.get_by_role("article", name="Page 2")).to_be_visible()


def test_a_line_plays_from_a_file_that_is_never_sent(learner_page, learner):
    with wave.open(sound := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(b"\x80" * 8000 * 6)
    page = learner_page
    page.goto(shelve(learner, SRT.encode(), name="film.srt").get_absolute_url())
    file = {"name": "film.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_label("Pause after each line").check()
    pause_between_taps(page)
    page.get_by_role("button", name="Play this line").nth(1).click()
    expect(page.locator("[data-from][aria-current]")).to_contain_text("und ist nicht allein.")
    expect(page.locator("video")).to_have_js_property("paused", value=True)
    assert 4 <= page.locator("video").evaluate("video => video.currentTime") < 6
    assert not learner.stored_files.exists()
