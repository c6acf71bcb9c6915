import json

from django.http import JsonResponse
from django.templatetags.static import static
from playwright.sync_api import expect

from apps.board.offline.stock import stock_of
from apps.memory.models import Card
from apps.memory.operations.decks import create_deck
from apps.memory.schedulers import Rating
from tests.factories import days, make_deck, numbered_words, review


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


def test_cards_left_from_a_day_with_no_study_keep_to_a_parents_limits(learner_page, learner, now):
    for name in "AB":
        deck = make_deck(learner, numbered_words(6, name), f"Course::{name}")
        for card in Card.objects.in_deck(deck)[:3]:
            review(card, Rating.GOOD, now - days(30))
    learner.decks.filter(name="Course").update(reviews_per_day=2, new_per_day=1)
    learner_page.goto("/library/")
    counts = learner_page.evaluate(
        """async ([address, stock]) => {
            const { dailyReview } = await import(address);
            const at = stock.days[2].ends - 1;
            const [{ card }] = dailyReview(stock, [], at).due;
            return [[], [{ card, at, outcome: "right", isNew: false }]]
                .map((done) => dailyReview(stock, done, at))
                .map((review) => [review.due.length, review.new.length, review.pastLimit]);
        }""",
        [
            static("js/offline/due.js"),
            json.loads(JsonResponse(stock_of(learner, now, held=(), held_ways=())).content),
        ],
    )
    assert counts == [[2, 1, 4], [1, 1, 4]]
