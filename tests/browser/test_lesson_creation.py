import io
import wave

import pytest
from playwright.sync_api import expect

from apps.content.models import Citation
from apps.material.files.fetching import Download
from tests.browser.tapping import pause_between_taps
from tests.lessons.world import POEM, PROSE, idea, make_lesson
from tests.worker import run_jobs

PAGE = "<html><title>Leaves</title><body><nav>Home</nav><article>{}</article></body></html>"
ARTICLE = PAGE.format("".join(f"<p>{each}</p>" for each in PROSE.split("\n\n")[1:]))
SELECT = """words => {
  const text = document.getElementById("source").firstChild;
  const start = text.data.indexOf(words);
  getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


def press_and_work(page, button):
    pause_between_taps(page)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    run_jobs()


def test_a_pasted_poem_becomes_a_lesson_with_no_model(learner_page):
    page = learner_page
    page.goto("/")
    page.get_by_role("link", name="Create a lesson plan").click()
    page.get_by_label("Text", exact=True).fill(POEM)
    press_and_work(page, "Continue")

    expect(page.get_by_text("a poem of 8 lines in 2 stanzas")).to_be_visible()
    page.get_by_label("Prose").check()
    expect(page.get_by_label("Key ideas")).to_be_checked()
    page.get_by_label("Poem", exact=True).check()
    expect(page.get_by_label("Word for word")).to_be_checked()
    press_and_work(page, "Make the lesson")

    page.get_by_role("button", name="Edit feathers").click()
    page.get_by_label("Meaning").fill("Hope is a bird.")
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("By hand")).to_be_visible()
    page.get_by_role("button", name="Drop warm").click()
    expect(page.get_by_text("Dropped", exact=True)).to_be_visible()
    page.get_by_role("button", name="Save lesson").click()

    expect(page.get_by_text("0 of 7 mastered")).to_be_visible()
    expect(page.get_by_text("Hope is a bird.")).to_be_visible()
    page.get_by_role("link", name="Show source").nth(1).click()
    expect(page.locator("mark")).to_have_text("That perches in the soul,")


def test_an_article_becomes_a_lesson_that_answers_with_its_passages(learner_page, model):
    model.queue(
        {"tidbits": [idea("stoma", "A stoma is a pore in the leaf")]},
        {"points": [{"statement": "Through pores.", "quote": "lets in carbon dioxide"}]},
    )
    page = learner_page
    page.goto("/lessons/new/")
    page.get_by_role("radio", name="File").check()
    file = {"name": "leaves.html", "mimeType": "text/html", "buffer": ARTICLE.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    press_and_work(page, "Continue")
    press_and_work(page, "Make the lesson")

    expect(page.locator(".preview-row .quote")).to_have_text("A stoma is a pore in the leaf")
    page.get_by_role("button", name="Save lesson").click()
    page.get_by_role("link", name="Ask").click()
    page.get_by_label("Your question").fill("How does gas get in?")
    page.get_by_role("button", name="Ask").click()
    expect(page.get_by_text("Reading the text…")).to_be_visible()
    run_jobs()

    page.get_by_role("link", name="Show source").click()
    expect(page.locator("mark")).to_have_text("lets in carbon dioxide")


def test_a_web_page_becomes_a_lesson_that_links_back_to_it(learner_page, monkeypatch):
    def fetch(url):
        return Download(url, "text/html", ARTICLE.encode())

    monkeypatch.setattr("apps.material.files.reading.fetch", fetch)
    page = learner_page
    page.goto("/lessons/new/")
    page.get_by_role("radio", name="Web page").check()
    page.get_by_label("Address").fill("example.org/leaves")
    press_and_work(page, "Continue")
    press_and_work(page, "Make the lesson")
    page.get_by_role("button", name="Save lesson").click()
    page.get_by_role("link", name="Show source").first.click()

    expect(page.locator("mark")).to_be_visible()
    expect(page.locator("a[href='https://example.org/leaves']")).to_be_visible()


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_a_passage_is_selected_or_picked_to_make_a_tidbit(learner_page, learner, by_keyboard):
    sentence = "Transpiration is the loss of water through each open stoma."
    page, lesson = learner_page, make_lesson(learner, PROSE.replace("leaves", "🍃🍃"))
    page.goto(f"/lessons/{lesson.deck.uuid}/source/")
    if by_keyboard:
        page.get_by_role("link", name="Pick a sentence").press("Enter")
        page.get_by_role("link", name=sentence).press("Enter")
    else:
        page.evaluate(SELECT, sentence)
        page.get_by_role("button", name="Make a card of the selection").click()
    page.get_by_label("Concept").fill("water")
    page.get_by_role("button", name="Save card").click()

    expect(page.get_by_text("Added “water”.")).to_be_visible()
    assert Citation.objects.with_excerpts().get(item__front="water").excerpt.strip() == sentence


def test_show_source_scrolls_to_the_passage(learner_page, learner):
    lesson = make_lesson(learner, "".join(f"term {n} - meaning {n}\n" for n in range(100)))

    learner_page.goto(f"/lessons/tidbits/{lesson.deck.items.get(front='term 90').uuid}/source/")

    expect(learner_page.locator("mark")).to_be_in_viewport()


def test_a_memo_is_recorded_in_the_browser(learner_page, model):
    model.queue("A stoma is a pore in a leaf.")
    page = learner_page
    page.add_init_script("""navigator.mediaDevices.getUserMedia = async () => {
      const audio = new AudioContext();
      const tone = audio.createOscillator();
      tone.start();
      return tone.connect(audio.createMediaStreamDestination()).stream;
    }""")
    page.goto("/lessons/new/")
    page.get_by_role("radio", name="Voice memo").check()
    page.get_by_role("button", name="Record", exact=True).click()
    expect(page.get_by_text("0:01")).to_be_visible()
    press_and_work(page, "Continue")

    expect(page.locator(".quote")).to_have_text("A stoma is a pore in a leaf.")
    sent = model.requests[0].body
    with wave.open(io.BytesIO(sent[sent.index(b"RIFF") :])) as sound:
        assert (sound.getframerate(), any(sound.readframes(16_000))) == (16_000, True)


def test_a_pairing_is_undone_and_a_deleted_line_brought_back(learner_page, learner):
    page, lesson = learner_page, make_lesson(learner)
    page.goto(f"/lessons/{lesson.deck.uuid}/source/edit/")
    page.get_by_label("Text").fill(POEM.replace("in the soul", "within the soul"))
    press_and_work(page, "Continue")

    page.get_by_role("button", name="Undo pairing").click()
    expect(page.locator("#changes")).to_contain_text("1 new; 1 to go to the bin")
    pause_between_taps(page)
    page.get_by_role("button", name="Pair again").click()
    expect(page.locator("#changes")).to_contain_text("7 unchanged and 1 reworded")
    page.get_by_role("button", name="Save lesson").click()

    page.get_by_role("link", name="Edit perches").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("0 of 7 mastered")).to_be_visible()
    page.get_by_role("button", name="Bring back: That perches within the soul,").click()
    expect(page.get_by_text("0 of 8 mastered")).to_be_visible()


def test_a_preview_is_shaped_by_tapping_and_becomes_flashcards(learner_page):
    page = learner_page
    page.goto("/lessons/new/")
    page.get_by_label("Text", exact=True).fill(PROSE)
    press_and_work(page, "Continue")
    press_and_work(page, "Make the lesson")

    page.get_by_role("button", name="Move gap: Chlorophyll").click()
    for word in ("pigment", "green"):
        pause_between_taps(page)
        page.get_by_role("button", name=word, exact=True).click()
        expect(page.get_by_role("button", name=word, pressed=True)).to_be_visible()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_label("green pigment", exact=True)).to_be_visible()

    for concept in ("stoma", "Xylem"):
        page.get_by_label(concept, exact=True).check()
    page.get_by_role("button", name="Drop ticked").click()
    expect(page.get_by_text("4 cards, and 2 dropped")).to_be_visible()

    page.get_by_text("Make flashcards instead").click()
    pause_between_taps(page)
    page.get_by_role("button", name="Make flashcards").click()
    expect(page.get_by_text("Added 4 cards")).to_be_visible()
    expect(page.get_by_text("Chlorophyll is a […] that absorbs")).to_be_visible()
