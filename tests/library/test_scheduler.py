import pytest
from django.urls import reverse

from apps.leitner.models import ReviewSettings
from apps.library.estimates import sample_of
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review
from tests.jobs.scripts import job_url
from tests.worker import run_jobs

FIELDS = {"scheduler": "leitner", "retention": 90, "box_2": 2, "box_3": 4, "box_4": 8, "box_5": 16}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def url(deck):
    return reverse("library:scheduler", args=[deck.uuid])


def test_every_scheduler_is_estimated_before_anything_changes(learner_client, learner, deck, url):
    def years(response):
        return {each.scheduler.name: each.year for each in response.context["estimates"]}

    usual = years(learner_client.get(url, headers=HTMX))
    keen = years(learner_client.get(url, FIELDS | {"retention": 97}, headers=HTMX))
    assert list(usual) == ["leitner", "fibonacci", "fsrs"]
    assert keen["fsrs"] > usual["fsrs"]
    assert keen["leitner"] == usual["leitner"]
    assert deck.policies.count() == 1


def test_estimate_uses_the_decks_new_limit_or_else_the_learners(deck, now):
    assert sample_of(deck, now).new_per_day == 10
    ReviewSettings.objects.update_or_create(owner=deck.owner, defaults={"new_per_day": 4})
    assert sample_of(deck, now).new_per_day == 4
    deck.new_per_day = 0
    assert sample_of(deck, now).new_per_day == 0


def test_own_intervals_apply_to_the_next_review(learner_client, learner, url, now):
    learner_client.post(url, FIELDS | {"box_2": 3})
    assert review(card_of(learner, "Hund"), Rating.GOOD, now).interval == 3


def test_switching_there_and_back_restores_the_card(learner_client, learner, deck, url, now):
    before = review(card_of(learner, "Hund"), Rating.GOOD, now - days(1)).state
    response = learner_client.post(
        url, FIELDS | {"scheduler": "fsrs", "retention": 85}, follow=True
    )
    assert "This deck uses FSRS." in response.text
    assert policy_of(deck).scheduler.retention == 0.85
    assert card_of(learner, "Hund").state != before
    learner_client.post(url, FIELDS)
    assert card_of(learner, "Hund").state == before


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"box_3": 1}, "A box cannot wait fewer days than the one before it."),
        ({"box_5": 3651}, "Box 5: Ensure this value is less than or equal to 3650."),
        ({"retention": 99}, "less than or equal to 97."),
        ({"scheduler": "sm2"}, "Select a valid choice."),
    ],
)
def test_bad_options_change_nothing(learner_client, deck, url, bad, message):
    assert message in learner_client.post(url, FIELDS | bad).text
    assert deck.policies.count() == 1


def test_large_deck_shows_the_workers_progress(
    learner_client, learner, deck, url, now, monkeypatch
):
    monkeypatch.setattr("apps.memory.operations.policies.CARDS_A_BATCH", 0)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    response = learner_client.post(url, FIELDS | {"scheduler": "fibonacci"}, follow=True)
    assert "Rescheduling “German”" in response.text
    assert "still being applied" in learner_client.get(url).text
    run_jobs()
    assert "Saved. This deck uses" in learner_client.get(job_url("job", deck), follow=True).text
