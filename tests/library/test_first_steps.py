import pytest
from django.urls import reverse

from apps.leitner.models import settings_of
from apps.library.first_steps import FirstStepsForm
from apps.memory.models import Card


def start(client, subject, minutes=10, scheduler="fsrs"):
    fields = {"subject": subject, "minutes": minutes, "scheduler": scheduler}
    return client.post(reverse("library:first_steps"), fields, follow=True)


def test_a_visitor_can_try_cards(client, learner):
    page = client.get("/").text
    assert ("Try a few cards" in page, page.count("data-card"), "password" in page) == (
        True,
        3,
        False,
    )


@pytest.mark.parametrize(
    "subject", [each for each, _ in FirstStepsForm().fields["subject"].choices]
)
def test_every_subject_leads_somewhere(learner_client, now, subject):
    assert f'value="{subject}"' in learner_client.get("/").text
    [(url, _)] = start(learner_client, subject).redirect_chain
    assert url == reverse(subject) if ":" in subject else url.startswith("/study/")


@pytest.mark.parametrize("scheduler", ["fsrs", "leitner"])
def test_the_answers_set_limits_and_scheduler(learner_client, learner, now, scheduler):
    for _ in range(2):
        start(learner_client, "capitals", minutes=5, scheduler=scheduler)
    limits = settings_of(learner)
    assert (limits.daily_limit, limits.new_per_day) == (30, 4)
    assert set(Card.objects.values_list("policy__scheduler_name", flat=True)) == {scheduler}
    assert (learner.decks.count(), learner.sessions.count()) == (1, 1)


def test_a_new_word_is_taught_before_it_is_asked(learner_client, learner, now):
    assert "I know this" in start(learner_client, "es").text
    assert not learner.cards.exists()


def test_a_missing_choice_is_asked_for(learner_client, now):
    assert "This field is required" in start(learner_client, "").text
