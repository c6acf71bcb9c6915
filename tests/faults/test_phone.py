"""A phone loses its signal, or its login, in the middle of a review."""

import pytest
from django.contrib.sessions.models import Session as Login
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from apps.accounts.operations import forget_learner
from apps.memory.models import ReviewEvent
from apps.practice.models import Attempt
from apps.practice.operations.sessions import end_session, start_session
from tests.browser.test_review import all_sent, expect_prompt, start_review
from tests.factories import card_of, days, delete, empty_the_bin, make_deck
from tests.serve.processes import eventually
from tests.sessions import KNOWN, answer, current

WAITING = "1 answer waiting"
ANSWERS = "**/study/answers/"


@pytest.fixture
def context_options():
    return {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def allowed_errors():
    return ["ERR_FAILED", "ERR_INTERNET_DISCONNECTED", "status of 40", "status of 50"]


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
    expect(page.locator("#waiting")).to_contain_text(WAITING)


def miss_and_leave(page):
    """Returns a new tab. An offline page would regain its signal as it closed, and might send."""
    page.route(ANSWERS, lose_the_request)
    miss(page)
    expect(page.locator("#waiting")).to_contain_text(WAITING)
    tab = page.context.new_page()
    page.close()
    return tab


def log_in(page, learner):
    page.get_by_label("E-mail").fill(learner.email)
    page.get_by_label("Password").fill("correct horse battery")
    page.get_by_role("button", name="Log in").tap()
    page.wait_for_url(lambda url: "/login/" not in url)


def reviews():
    return list(ReviewEvent.objects.values_list("card__item__front", "rating"))


def kept(page, name):
    store = static("js/offline/store.js")
    return page.evaluate(f"import('{store}').then((store) => store.readAll('{name}'))")


def lose_the_request(route):
    route.abort()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def find_the_database_away(route):
    route.fulfill(status=503)


def meet_a_proxy_with_no_app(route):
    route.fulfill(status=404)


def meet_a_hotels_login_page(route):
    route.fulfill(status=200, body="Welcome")


@pytest.mark.parametrize(
    "fault",
    [
        *(lose_the_request, lose_the_reply, find_the_database_away),
        *(meet_a_proxy_with_no_app, meet_a_hotels_login_page),
    ],
)
def test_an_answer_is_sent_again_and_counts_once(phone, fault):
    phone.route(ANSWERS, fault)
    miss(phone)
    expect_prompt(phone, "Katze")
    expect(phone.locator("#waiting")).to_contain_text(WAITING)
    phone.unroute_all(behavior="wait")
    expect(phone.locator("#waiting")).to_be_empty()
    assert (reviews(), kept(phone, "outbox")) == ([("Hund", 1)], [])


def test_an_answer_survives_closing_the_tab_and_goes_from_any_page(phone):
    miss_and_leave(phone).goto("/settings/")
    assert eventually(reviews) == [("Hund", 1)]


@pytest.mark.parametrize("meanwhile", ["finish", "answer", "delete"])
def test_an_answer_counts_on_its_own_day_whatever_the_desktop_did(
    phone, learner, time_machine, meanwhile
):
    tab = miss_and_leave(phone)
    given_on = learner.study_date(timezone.now())
    time_machine.move_to(timezone.now() + days(2))
    session = learner.sessions.get()
    if meanwhile == "finish":
        end_session(session=session, now=timezone.now())
    elif meanwhile == "answer":
        answer(session, KNOWN)
    else:
        delete(learner.items.filter(front="Hund"))
    tab.goto("/settings/")
    assert eventually(ReviewEvent.objects.filter(rating=1).first).study_date == given_on
    assert ReviewEvent.objects.count() == 1 + (meanwhile == "answer")


def test_a_phone_whose_clock_is_slow_still_gives_its_answers_in_order(learner_page, learner):
    learner_page.clock.set_system_time(timezone.now() - days(3))
    make_deck(learner, {"Hund": "dog"})
    start_review(learner_page)
    learner_page.context.set_offline(True)
    for key in "1112":
        learner_page.keyboard.press("Space", delay=20)
        learner_page.keyboard.press(key)
    learner_page.context.set_offline(False)
    all_sent(learner_page)
    times = list(Attempt.objects.order_by("id").values_list("answered_at", flat=True))
    assert times == sorted(set(times))
    assert len(times) == 4


def test_a_refusal_is_shown_until_it_is_dismissed(phone, learner):
    miss_with_no_signal(phone)
    delete(learner.items.filter(front="Hund"))
    empty_the_bin(learner)
    phone.context.set_offline(False)
    refusal = "Not saved: your answer to “Hund”. Its card has been emptied from the bin."
    expect(phone.locator("#refusals")).to_contain_text(refusal)
    phone.goto("/settings/")
    phone.get_by_role("button", name="Dismiss").tap()
    expect(phone.locator("#refusals")).to_be_hidden()
    assert kept(phone, "outbox") == []


def test_finishing_sends_the_waiting_answer_first(phone):
    miss_with_no_signal(phone)
    phone.get_by_role("button", name="Finish").tap()
    expect(phone.get_by_text("1 answer, kept on this device").first).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_role("heading", name="Your answers are saved")).to_be_visible()
    assert reviews() == [("Hund", 1)]


def test_an_answer_given_after_the_login_expired_counts_after_logging_in(phone, learner):
    address = phone.url
    Login.objects.update(expire_date=timezone.now())
    miss(phone)
    phone.get_by_role("link", name="log in to send").tap()
    log_in(phone, learner)
    expect_prompt(phone, "Katze")
    assert (phone.url, reviews()) == (address, [("Hund", 1)])


def test_a_page_older_than_the_login_still_sends(phone, learner):
    Login.objects.all().delete()
    tab = phone.context.new_page()
    tab.goto("/login/")
    log_in(tab, learner)
    miss(phone)
    all_sent(phone)
    assert reviews() == [("Hund", 1)]


def test_an_answer_waits_for_its_own_learner_on_a_shared_phone(phone, learner, other_learner):
    Login.objects.all().delete()
    miss(phone)
    expect(phone.locator("#waiting")).to_contain_text(WAITING)
    phone.goto("/login/?next=/settings/")
    log_in(phone, other_learner)
    assert (kept(phone, "kept"), kept(phone, "done")) == ([], [])
    expect(phone.locator("#waiting")).to_be_empty()
    phone.get_by_role("button", name="Log out").tap()
    assert reviews() == []
    log_in(phone, learner)
    assert eventually(reviews) == [("Hund", 1)]


def test_logging_out_asks_first_about_what_cannot_be_sent(phone, learner):
    phone.route(ANSWERS, lose_the_request)
    miss(phone)
    expect(phone.locator("#waiting")).to_contain_text(WAITING)
    phone.goto("/settings/")
    with phone.expect_event("dialog", lambda dialog: dialog.accept() or True) as asked:
        phone.get_by_role("button", name="Log out").tap()
    assert asked.value.message.startswith("1 answer could not be sent.")
    expect(phone.get_by_role("heading", name="Log in")).to_be_visible()
    assert (len(kept(phone, "outbox")), kept(phone, "kept")) == (1, [])


def test_an_erased_account_leaves_nothing_on_the_phone(phone, learner):
    miss_with_no_signal(phone)
    forget_learner(learner=learner, now=timezone.now())
    phone.context.set_offline(False)
    expect(phone.locator("#waiting")).to_have_text("This account has been erased.")
    assert [kept(phone, name) for name in ("outbox", "kept", "done")] == [[], [], []]


@pytest.fixture
def quiz(learner, deck):
    """A session that is asked one page at a time."""
    cards = [str(card_of(learner, front).uuid) for front in ("Hund", "Katze")]
    options = {"direction": "forward", "size": 2, "cards": cards}
    return start_session(
        learner=learner, kind="quiz", deck=deck, options=options, now=timezone.now()
    )


def test_a_kept_answer_cannot_be_changed_while_it_waits(learner_page, quiz):
    page = learner_page
    page.goto(quiz.get_absolute_url())
    page.context.set_offline(True)
    page.keyboard.type("dog\n")
    expect(page.locator("#waiting")).to_contain_text(WAITING)
    page.keyboard.type("gy\n")
    page.context.set_offline(False)
    expect(page.locator(".verdict")).to_contain_text("Correct")
    assert Attempt.objects.get().response == {"answer": "dog"}

    page.keyboard.press("e")
    page.get_by_role("textbox", name="Back", exact=True).fill("a dog")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".card .side").last).to_have_text("a dog")


def test_a_verdict_that_is_corrected_with_no_signal_is_sent_later(learner_page, quiz):
    page = learner_page
    page.goto(quiz.get_absolute_url())
    page.keyboard.type("hound\n")
    expect(page.locator(".verdict")).to_contain_text("Wrong")
    page.context.set_offline(True)
    page.get_by_role("button", name="I was right").tap()
    expect(page.locator("#waiting")).to_contain_text("Changes waiting")
    page.context.set_offline(False)
    expect(page.locator(".verdict")).to_contain_text("Correct")
    assert Attempt.objects.get().verdict == "correct"


def test_an_answer_that_the_first_release_kept_is_sent(learner_page, learner, quiz):
    path = reverse("practice:answer", args=[current(quiz).uuid])
    learner_page.goto("/settings/")
    learner_page.evaluate(f"localStorage['unsent {learner.uuid} {path}'] = 'answer=dog'")
    with learner_page.expect_response(f"**{path}"):
        learner_page.reload()
    assert reviews() == [("Hund", 3)]
