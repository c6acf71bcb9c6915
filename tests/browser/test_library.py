import re

import pytest
from playwright.sync_api import expect

from apps.content.drafts import ItemDraft
from apps.memory.queries import policy_of
from tests.factories import make_deck, numbered_words

FIGURE = re.compile(r"^[\d,]+$")


def test_a_new_deck_is_filled_from_the_keyboard(learner_page, learner):
    page = learner_page
    page.goto("/library/")
    page.get_by_role("link", name="New deck").click()
    page.get_by_label("Name").fill("German")
    page.get_by_role("button", name="Create deck").click()
    front = page.get_by_label("Front", exact=True)
    for typed, outcome in [
        ("Hund\ndog\n", "Hund – dog was added."),
        ("Katze\ncat\n", "Katze – cat was added."),
        ("Hund\ndog\n", "Hund – dog is already in this deck"),
        ("Maus\n \n", "Back: This field is required."),
    ]:
        expect(front).to_be_focused()
        page.wait_for_load_state()
        page.keyboard.type(typed)
        expect(page.locator("main")).to_contain_text(outcome)
    expect(front).to_have_text("Maus")
    assert sorted(learner.items.values_list("front", flat=True)) == ["Hund", "Katze"]


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 360, "height": 740}}])
def test_live_search_pages_and_deletes_everything_matching(learner_page, learner):
    page = learner_page
    make_deck(learner, numbered_words(60) | {"Hund": "dog"})
    page.goto("/library/items/")
    page.get_by_role("searchbox").fill("wört")
    expect(page).to_have_url(re.compile("q=w%C3%B6rt"))
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".word-row")).to_have_count(10)
    expect(page.get_by_role("searchbox")).to_have_value("wört")

    page.get_by_label("Tick Wort 3", exact=True).check()
    expect(page.get_by_text("1 card selected")).to_be_visible()
    page.get_by_label("All 60 matching").check()
    page.get_by_label("Action").select_option("delete")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Moved 60 cards to the bin.")).to_be_visible()
    assert questions == ["Move 60 cards from every deck to the bin?"]
    assert learner.items.get().front == "Hund"


def test_a_starter_is_practised_and_edited_in_place(learner_page):
    page = learner_page
    page.goto("/library/")
    page.get_by_role("button", name="Add 20 cards of German").click()
    page.get_by_role("link", name="Study", exact=True).click()
    page.get_by_role("button", name="Study all 20").click()
    page.get_by_role("button", name="Edit this card").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#editor")).to_be_empty()
    page.get_by_role("button", name="Edit this card").click()
    page.get_by_label("Front", exact=True).fill("servus")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#editor")).to_be_empty()
    expect(page.get_by_text("servus").first).to_be_visible()


def test_estimate_follows_the_retention_before_it_is_saved(learner_page, learner):
    page = learner_page
    deck = make_deck(learner)
    page.goto(f"/library/decks/{deck.uuid}/settings/")
    page.get_by_role("link", name="Change scheduler").click()
    year = page.get_by_role("row", name="FSRS").get_by_role("cell").last
    expect(year).to_have_text(FIGURE)
    before = year.inner_text()
    page.get_by_label("FSRS").check()
    page.get_by_label("Desired retention").fill("97")
    expect(year).not_to_have_text(before)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This deck uses FSRS.")).to_be_visible()
    assert policy_of(deck).scheduler.retention == 0.97


@pytest.mark.parametrize("width", [360, 1280])
def test_the_scheduler_form_stays_put_when_the_estimates_arrive(learner_page, learner, width):
    page, held = learner_page, []
    page.set_viewport_size({"width": width, "height": 800})
    page.route("**/scheduler/?scheduler=*", lambda route: held.append(route))
    with page.expect_request("**/scheduler/?scheduler=*"):
        page.goto(f"/library/decks/{make_deck(learner).uuid}/scheduler/")
    year = page.get_by_role("row", name="FSRS").get_by_role("cell").last
    expect(year).to_have_text("Working it out…")
    before = page.get_by_label("FSRS").bounding_box()

    held[0].continue_()

    expect(year).to_have_text(FIGURE)
    assert page.get_by_label("FSRS").bounding_box() == before


def test_filters_and_the_search_box_follow_each_other(learner_page, learner):
    page = learner_page
    make_deck(learner, [ItemDraft("Hund", "dog", tags=("exam1",)), ItemDraft("Katze", "cat")])
    page.goto("/library/items/")
    box = page.get_by_role("searchbox")
    page.get_by_label("Tag", exact=True).select_option("exam1")
    page.get_by_label("State").select_option("Not suspended")
    expect(box).to_have_value("tag:exam1 -is:suspended")
    expect(page.locator(".word-row")).to_have_count(1)
    box.fill("is:new (")
    expect(page.get_by_role("alert")).to_contain_text("The bracket at “(” is never closed.")
    box.fill("is:new")
    expect(page.get_by_label("State")).to_have_value("new")
    expect(page.get_by_label("Tag", exact=True)).to_have_value("")
    expect(page).to_have_url(re.compile(r"/\?q=is%3Anew$"))


def test_keys_move_through_the_list_and_lose_no_edit(learner_page, learner, allowed_errors):
    page, keys = learner_page, learner_page.keyboard
    page.goto(f"/library/decks/{make_deck(learner).uuid}/")
    front = page.locator("#pane").get_by_label("Front", exact=True)
    expect(front).to_have_text("Hund")
    keys.press("ArrowDown")
    expect(front).to_have_text("Katze")
    keys.press("Enter")
    expect(front).to_be_focused()
    front.fill("die Katze")
    keys.press("Alt+ArrowDown")
    expect(front).to_have_text("Apfel")
    expect(front).to_be_focused()
    expect(page.get_by_role("link", name="die Katze")).to_be_visible()

    front.fill("")
    keys.press("Alt+ArrowUp")
    expect(page.get_by_text("This field is required.")).to_be_visible()
    front.fill("der Apfel")
    allowed_errors.append("ERR_FAILED")
    page.route("**/pane/", lambda route: route.abort(), times=1)
    keys.press("Alt+ArrowUp")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(front).to_have_text("der Apfel")
    page.get_by_role("link", name="Edited").click()
    expect(page).to_have_url(re.compile("sort=-edited"))
    assert {item.front for item in learner.items.all()} == {"Hund", "die Katze", "der Apfel"}
