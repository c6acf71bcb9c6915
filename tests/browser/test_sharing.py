from django.utils import timezone
from playwright.sync_api import expect

from apps.accounts.sign_ups import choose_sign_ups
from tests.browser.tapping import pause_between_taps
from tests.classes.world import publish
from tests.factories import make_deck


def test_a_newcomer_is_invited_signs_up_and_copies_the_teams_deck(learner_page, learner):
    page, deck = learner_page, make_deck(learner)
    choose_sign_ups(is_open=False, now=timezone.now())
    learner.may_invite = True
    learner.save()
    page.goto("/library/")
    page.get_by_role("link", name="Teams").click()
    page.get_by_label("Team name").fill("Year 9")
    page.get_by_role("button", name="Create team").click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    invitation = page.evaluate("() => navigator.clipboard.readText()")

    page.goto(f"/library/decks/{deck.uuid}/")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Share").click()
    page.get_by_label("A team").check()
    page.get_by_label("Year 9").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("It is shared")

    page.context.clear_cookies()
    page.goto(invitation)
    page.get_by_role("button", name="Sign up and join").click()
    page.get_by_label("E-mail").fill("new@example.com")
    for field in page.locator("[type=password]").all():
        field.fill("correct horse battery")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("link", name="German").click()
    page.get_by_role("button", name="Copy to my Library").click()
    expect(page.get_by_role("link", name="Katze")).to_be_visible()
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Get updates").click()
    expect(page.get_by_role("heading", name="Your copy is up to date")).to_be_visible()


def test_a_visitor_flips_through_a_link_until_all_are_known(page, learner):
    page.goto(publish(make_deck(learner, {"Hund": "dog", "Katze": "cat"})).get_absolute_url())
    page.get_by_role("link", name="Flip through").click()
    for front, back, button in (
        ("Hund", "dog", "Unknown"),
        ("Katze", "cat", "Known"),
        ("Hund", "dog", "Known"),
    ):
        expect(page.get_by_text(front)).to_be_visible()
        expect(page.get_by_text(back)).to_be_hidden()
        pause_between_taps(page)
        page.get_by_role("button", name="Show answer").click()
        expect(page.get_by_text(back)).to_be_visible()
        pause_between_taps(page)
        page.get_by_role("button", name=button, exact=True).click()
    expect(page.get_by_text("You know them all")).to_be_visible()
