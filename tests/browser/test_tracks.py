from django.utils import timezone
from playwright.sync_api import expect

from tests.tracks.factories import word_list
from tests.worker import run_jobs


def add_greek(page):
    page.goto("/languages/")
    page.get_by_role("link", name="Add a language").click()
    page.get_by_label("Language").select_option("el")
    page.get_by_label("What is it for?").fill("basic travel")
    page.get_by_role("button", name="Add the language").click()
    page.get_by_role("link", name="Grammar").press("Enter")
    page.get_by_role("checkbox", name="Gender and articles").check()
    expect(page.get_by_role("status")).to_contain_text("1 of ")
    page.get_by_role("link", name="Choose your words").click()


def wait_for_words(page):
    expect(page.get_by_role("status")).to_have_text("Finding words…")
    run_jobs()
    expect(page.get_by_role("button", name="Accept list")).to_be_visible()


def test_a_learner_describes_an_area_prunes_it_and_finds_it_on_the_board(
    model, learner_page, learner
):
    page = learner_page
    model.queue(word_list("ένα"), word_list("ο καφές", "το τσάι"), word_list("το γάλα"))
    add_greek(page)

    page.get_by_label("What do you want to talk about?").fill("ordering coffee in Athens")
    page.get_by_role("button", name="Suggest words").click()
    expect(page.get_by_role("status")).to_have_text("Finding words…")
    with page.expect_response(lambda reply: "/progress/" in reply.url and reply.status == 200):
        learner.jobs.update(changed_at=timezone.now())  # The poller replaces itself, and goes on.
    wait_for_words(page)
    page.get_by_role("button", name="Regenerate").click()
    wait_for_words(page)
    with page.expect_response(page.url):
        page.get_by_label("το τσάι").uncheck()
    page.reload()
    expect(page.get_by_label("το τσάι")).not_to_be_checked()
    page.get_by_role("button", name="More suggestions").click()
    wait_for_words(page)
    assert not learner.decks.exists()
    page.get_by_role("button", name="Accept list").click()

    expect(page.locator(".word a")).to_have_text(["ο καφές", "το γάλα"])
    page.goto("/")
    expect(page.locator(".next-up")).to_contain_text("Vocabulary ordering coffee in Athens")
    page.get_by_role("button", name="Greek, basic travel: 3 new").click()
    page.wait_for_url("**/test/*")
    expect(page.locator(".errorlist")).to_have_count(0)


def test_with_no_model_a_learner_builds_areas_and_studies_them(learner_page):
    page = learner_page
    add_greek(page)
    expect(page.get_by_text("Suggesting words needs an AI model")).to_be_visible()
    page.get_by_role("button", name="Add Food and café").click()
    page.get_by_label("What do you want to talk about?").fill("Mine")
    page.get_by_role("button", name="Add words by hand").click()

    page.get_by_label("Word", exact=True).fill("το γάλα")
    page.get_by_label("Meaning").fill("milk")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Added “το γάλα”.")
    expect(page.get_by_label("Word", exact=True)).to_be_focused()

    page.get_by_text("Greek: Food and café").first.click()
    page.get_by_label("Select ο καφές").check()
    page.get_by_role("button", name="Move there").click()
    expect(page.locator(".area > summary")).to_contain_text(["14 words", "2 words"])

    page.get_by_role("button", name="Flashcards").click()
    expect(page.locator(".side").first).to_have_text("το κρασί")
