import re
from datetime import UTC, datetime

from django.templatetags.static import static
from playwright.sync_api import expect

from apps.content.drafts import ItemDraft
from tests.factories import card_of, days, make_deck


def start_review(page):
    page.goto("/")
    page.get_by_role("button", name="Start review").click()
    page.wait_for_url("**/study/**")
    expect(page.locator(".side").first).to_be_visible()


def all_sent(page):
    """Waits until the server has all that the device had to tell it."""
    assert page.evaluate(f"import('{static('js/offline/outbox.js')}').then((box) => box.flush())")


def expect_prompt(page, text):
    expect(page.locator(".side").first).to_have_text(text)


def test_a_newcomer_imports_the_jlpt_list_and_later_finds_what_is_due(
    page, shared_data, time_machine
):
    time_machine.move_to(datetime.now(UTC).replace(hour=12))
    page.goto("/signup/")
    page.get_by_label("E-mail").fill("Newcomer@example.com")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill("correct horse battery")
    page.get_by_role("button", name=re.compile("Sign up|Create")).click()
    page.get_by_role("link", name="Import a list").click()
    page.locator("input[type=file]").set_input_files(shared_data / "decks/japanese-jlpt-n5.csv")
    page.get_by_role("button", name=re.compile("Preview")).click()
    page.get_by_role("button", name=re.compile("^Import")).click()
    expect(page.get_by_text("718").first).to_be_visible()

    start_review(page)
    for number, label in enumerate(["Unknown"] * 3 + ["Known"] * 10):
        page.get_by_role("button", name="Show answer").click()
        page.get_by_role("button", name=re.compile(f"^{label}")).click()
        expect(page.locator(".count")).to_have_text(f"{max(number - 2, 0)} of 10")
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()

    for due in ("0", "3", "10"):
        page.goto("/")
        expect(page.locator("#due")).to_have_text(due)
        time_machine.shift(days(1))
    expect(page.get_by_role("button", name="10 questions due")).to_be_visible()


def test_the_keyboard_shows_answers_and_undoes(learner_page, learner):
    page, requests = learner_page, []
    make_deck(learner)
    start_review(page)
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: requests.append(request.resource_type))
    page.keyboard.press("2")
    expect(page.get_by_text("dog")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator("#announcer")).to_have_text("dog")
    assert not {"xhr", "fetch"} & set(requests)

    page.keyboard.press("1")
    expect_prompt(page, "Katze")
    page.keyboard.press("u")
    expect_prompt(page, "Hund")
    page.keyboard.press("Space")
    page.keyboard.press("2")
    expect_prompt(page, "Katze")
    all_sent(page)
    assert (card_of(learner, "Hund").box, card_of(learner, "Hund").reviews) == (2, 1)


def test_a_card_is_edited_in_place(learner_page, learner):
    page = learner_page
    make_deck(learner)
    start_review(page)
    page.get_by_role("button", name="Edit this card").click()
    page.get_by_role("textbox", name="Front", exact=True).fill("der Hund")
    page.get_by_role("button", name="Save").click()
    expect_prompt(page, "der Hund")


def test_japanese_is_spoken_by_its_reading(learner_page, learner):
    page = learner_page
    make_deck(learner, [ItemDraft("一日", "the first", reading="ついたち")], front_language="ja")
    start_review(page)
    page.evaluate("() => { speechSynthesis.speak = (u) => { window.said = [u.text, u.lang] } }")
    page.get_by_role("button", name="Say it aloud").click()
    assert page.evaluate("window.said") == ["ついたち", "ja"]


def test_a_typed_verdict_is_overturned_with_one_tap(learner_page, learner):
    page = learner_page
    make_deck(learner, ask_by="typed")
    start_review(page)
    page.get_by_label("Your answer").fill("hound")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Wrong")
    page.get_by_role("button", name="I was right").click()
    page.get_by_role("button", name="Accept “hound” from now on").click()
    expect(page.locator("#announcer")).to_have_text("It will be accepted from now on.")
    card = card_of(learner, "Hund")
    assert (card.box, card.item.accepted) == (2, ["hound"])
    page.keyboard.press("Enter")
    expect_prompt(page, "Katze")


def test_escape_leaves_the_editor_without_saving(learner_page, learner):
    make_deck(learner)
    start_review(learner_page)
    learner_page.get_by_role("button", name="Edit this card").click()
    learner_page.get_by_label("Front", exact=True).fill("Maus")
    learner_page.keyboard.press("Escape")
    expect(learner_page.get_by_role("button", name="Show answer")).to_be_visible()
    assert not learner.items.filter(front="Maus").exists()


def test_a_deck_is_practised_from_today(learner_page, learner):
    make_deck(learner)
    learner_page.goto("/")
    learner_page.get_by_role("button", name="Practise").click()
    expect(learner_page.get_by_role("button", name="Show answer")).to_be_visible()


def start_long_cards(page, learner, **fields):
    page.set_viewport_size({"width": 360, "height": 640})
    make_deck(learner, {f"Frage {n}" + "\nmehr" * 40: "Antwort" for n in (1, 2)}, **fields)
    start_review(page)


def test_a_long_card_opens_at_its_top_and_its_answer_comes_into_view(learner_page, learner):
    page = learner_page
    start_long_cards(page, learner)
    for number in (1, 2):
        expect(page.locator(".side").first).to_contain_text(f"Frage {number}")
        expect(page.get_by_role("button", name="Show answer")).to_be_focused()
        assert page.evaluate("scrollY") == 0
        page.keyboard.press("Space")
        expect(page.locator(".side").last).to_be_in_viewport()
        page.keyboard.press("2")
    expect(page.get_by_role("heading", name="Done for today")).to_be_visible()


def test_the_verdict_on_a_long_card_comes_into_view(learner_page, learner):
    page = learner_page
    start_long_cards(page, learner, ask_by="typed")
    page.get_by_label("Your answer").fill("Antwort")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    expect(page.get_by_role("button", name="I was wrong")).to_be_in_viewport()
