"""A phone loses its signal, or its login, in the middle of a review."""

import pytest
from django.contrib.sessions.models import Session as Login
from django.utils import timezone
from playwright.sync_api import expect

from apps.memory.models import ReviewEvent
from apps.memory.operations.decks import save_deck
from apps.practice.models import Attempt
from apps.practice.operations.sessions import end_session
from tests.browser.test_review import expect_prompt, start_review
from tests.factories import days, delete, make_deck
from tests.serve.processes import eventually
from tests.sessions import KNOWN, answer

KEPT = "Your answer is kept on this device"


@pytest.fixture
def context_options():
    return {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def allowed_errors():
    return ["ERR_FAILED", "ERR_INTERNET_DISCONNECTED", "htmx:", "403", "503"]


@pytest.fixture
def deck(learner):
    return make_deck(learner)


@pytest.fixture
def phone(learner_page, deck):
    start_review(learner_page)
    return learner_page


def miss(page):
    page.get_by_role("button", name="Show answer").tap()
    page.get_by_role("button", name="Unknown").tap()


def miss_with_no_signal(page):
    page.context.set_offline(True)
    miss(page)
    expect(page.get_by_role("alert")).to_contain_text(KEPT)


def log_in(page, learner):
    page.get_by_label("E-mail").fill(learner.email)
    page.get_by_label("Password").fill("correct horse battery")
    page.get_by_role("button", name="Log in").tap()
    page.wait_for_url(lambda url: "/login/" not in url)


def reviews():
    return list(ReviewEvent.objects.values_list("card__item__front", "rating"))


def lose_the_request(route):
    route.abort()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def find_the_database_away(route):
    route.fulfill(status=503)


@pytest.mark.parametrize("fault", [lose_the_request, lose_the_reply, find_the_database_away])
def test_an_answer_is_sent_again_and_counts_once(phone, fault):
    phone.route("**/answer/", fault)
    miss(phone)
    expect(phone.get_by_role("alert")).to_contain_text(KEPT)
    phone.unroute_all(behavior="wait")
    expect_prompt(phone, "Katze")
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert reviews() == [("Hund", 1)]
    assert phone.evaluate("localStorage.length") == 0


def test_an_answer_survives_a_reload_with_no_signal(phone):
    address = phone.url
    miss_with_no_signal(phone)
    with phone.expect_event("requestfailed", lambda request: request.is_navigation_request()):
        phone.evaluate("location.reload()")
    tab = phone.context.new_page()
    phone.close()
    tab.context.set_offline(False)
    tab.goto(address)
    expect_prompt(tab, "Katze")
    assert reviews() == [("Hund", 1)]


def test_an_answer_survives_closing_the_tab_and_goes_from_any_page(phone):
    miss_with_no_signal(phone)
    tab = phone.context.new_page()
    phone.close()
    tab.context.set_offline(False)
    with tab.expect_response("**/answer/"):
        tab.goto("/settings/")
    assert reviews() == [("Hund", 1)]


def test_an_answer_counts_though_coming_back_has_replaced_its_question(phone, deck):
    address = phone.url
    miss_with_no_signal(phone)
    phone.goto("about:blank")
    deck.ask_by = "typed"
    save_deck(deck=deck)
    phone.context.set_offline(False)
    phone.goto(address)
    expect_prompt(phone, "Katze")
    assert reviews() == [("Hund", 1)]


@pytest.mark.parametrize("meanwhile", ["finish", "answer", "delete"])
def test_an_answer_counts_on_its_own_day_whatever_the_desktop_did(
    phone, learner, time_machine, meanwhile
):
    miss_with_no_signal(phone)
    phone.goto("about:blank")
    given_on = learner.study_date(timezone.now())
    time_machine.move_to(timezone.now() + days(2))
    session = learner.sessions.get()
    if meanwhile == "finish":
        end_session(session=session, now=timezone.now())
    elif meanwhile == "answer":
        answer(session, KNOWN)
    else:
        delete(learner.items.filter(front="Hund"))
    phone.context.set_offline(False)
    with phone.expect_response("**/answer/"):
        phone.goto("/")
    assert ReviewEvent.objects.get(rating=1).study_date == given_on
    assert ReviewEvent.objects.count() == 1 + (meanwhile == "answer")


def test_finishing_sends_the_waiting_answer_first(phone):
    miss(phone)
    expect_prompt(phone, "Katze")
    phone.clock.install()
    phone.clock.pause_at(timezone.now().timestamp() + 3600)  # The page's own retry never comes.
    miss_with_no_signal(phone)
    phone.context.set_offline(False)
    phone.get_by_role("alert").tap()
    phone.get_by_role("button", name="Finish").tap()
    expect(phone.get_by_role("link", name="Back to Today").first).to_be_visible()
    assert sorted(reviews()) == [("Hund", 1), ("Katze", 1)]


def test_an_answer_given_after_the_login_expired_counts_after_logging_in(phone, learner, deck):
    deck.ask_by = "typed"
    save_deck(deck=deck)
    phone.reload()
    address = phone.url
    Login.objects.update(expire_date=timezone.now())
    phone.get_by_label("Your answer").fill("dog")
    phone.get_by_role("button", name="Check").tap()

    expect(phone.get_by_role("heading", name="Log in")).to_be_visible()
    expect(phone.locator("#player")).to_have_count(0)
    log_in(phone, learner)

    expect(phone.locator("#announcer")).to_contain_text("Correct")
    assert (phone.url, Attempt.objects.get().response["answer"]) == (address, "dog")


def test_an_answer_from_a_page_older_than_the_login_counts_after_a_reload(phone, learner):
    Login.objects.all().delete()
    tab = phone.context.new_page()
    tab.goto("/")
    log_in(tab, learner)
    miss(phone)
    expect(phone.get_by_role("alert")).to_contain_text("This page has expired")
    phone.reload()
    expect_prompt(phone, "Katze")
    assert reviews() == [("Hund", 1)]


def test_an_answer_waits_for_its_own_learner_on_a_shared_phone(phone, learner, other_learner):
    Login.objects.all().delete()
    miss(phone)
    expect(phone.get_by_role("heading", name="Log in")).to_be_visible()
    phone.goto("/login/?next=/settings/")
    log_in(phone, other_learner)
    phone.get_by_role("button", name="Log out").tap()
    assert reviews() == []
    log_in(phone, learner)
    assert eventually(reviews) == [("Hund", 1)]
