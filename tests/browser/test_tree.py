from playwright.sync_api import expect

from apps.memory.operations.decks import create_deck
from tests.factories import make_deck


def test_a_large_tree_is_folded_and_a_deck_is_moved_by_keyboard(learner_page, learner, now):
    page = learner_page
    make_deck(learner, name="German::Verbs::Strong")
    for number in range(30):
        create_deck(owner=learner, name=f"Übung::Week {number}", now=now)
    page.goto("/library/")
    page.get_by_label("Decks inside German").press("Enter")
    expect(page.get_by_label("Decks inside Verbs")).to_be_visible()
    expect(page.get_by_label("Decks inside German")).to_be_focused()
    page.reload()
    page.get_by_role("link", name="Verbs").click()
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_role("link", name="Move").press("Enter")
    page.get_by_label("Find a deck").fill("ubung 17")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Move").press("Enter")
    expect(page.locator("main")).to_contain_text("Verbs is now inside Übung::Week 17.")
    page.goto("/library/")
    page.get_by_label("Find a deck").fill("strong")
    expect(page.locator(".branch .name")).to_have_text(["Übung::Week 17::Verbs::Strong"])
