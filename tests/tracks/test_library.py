"""An area is a deck, so the Library, the flashcards and the chat quiz take it."""

from django.urls import reverse
from django.utils import timezone

from apps.leitner.operations import open_session
from apps.memory.models import Card
from apps.memory.queries import policy_of
from apps.memory.schedulers import Decay, Rating
from apps.memory.verification import differences
from apps.tracks.operations.tracks import set_threshold
from tests.factories import card_of, make_deck, review
from tests.sessions import play
from tests.tracks.factories import make_area, make_track

OPTIONS = {"retention": 90, "box_2": 2, "box_3": 4, "box_4": 8, "box_5": 16}


def scheduler_page(deck):
    return reverse("library:scheduler", args=[deck.uuid])


def test_an_ordinary_deck_is_not_offered_the_fading_score(learner_client, learner, now):
    deck = make_deck(learner)
    response = learner_client.post(scheduler_page(deck), {"scheduler": "decay"} | OPTIONS)
    assert "Fading score" not in response.text
    assert policy_of(deck).scheduler_name == "leitner"


def test_an_area_is_forecast_under_its_own_scheduler(learner_client, learner, now):
    area = make_area(make_track(learner), {"ναι": "yes"})
    review(card_of(learner, "ναι"), Rating.GOOD, now)
    page = learner_client.get(scheduler_page(area.deck), headers={"HX-Request": "true"})
    estimate = page.context["estimates"][0]
    assert estimate.scheduler == Decay()
    assert 2 <= estimate.month < estimate.year < 40


def test_an_area_comes_back_from_another_scheduler_to_the_tracks_threshold(
    learner_client, learner, now
):
    area = make_area(make_track(learner), {"ναι": "yes"})
    review(card_of(learner, "ναι"), Rating.GOOD, now)
    learner_client.post(scheduler_page(area.deck), {"scheduler": "fsrs"} | OPTIONS)
    set_threshold(track=area.track, threshold=0.7, now=now)
    assert policy_of(area.deck).scheduler_name == "fsrs"

    learner_client.post(scheduler_page(area.deck), {"scheduler": "decay"} | OPTIONS)

    assert card_of(learner, "ναι").policy.scheduler == Decay(threshold=0.7)
    assert list(differences(Card.objects.all())) == []


def test_an_areas_words_are_flashcards_both_ways(learner, now):
    area = make_area(make_track(learner), {"ναι": "yes"})
    session = open_session(learner=learner, kind="practise", deck=area.deck, now=timezone.now())
    assert set(play(session)) == {"ναι", "yes"}
    assert card_of(learner, "ναι", "reverse").memory.score == 0.8


def test_an_area_opens_in_the_chat_quiz(learner_client, learner, now):
    area = make_area(make_track(learner), {"ναι": "yes"})
    link = f"{reverse('quiz:chat')}?deck={area.deck.uuid}"
    assert link in learner_client.get(area.get_absolute_url()).text
    assert learner_client.get(link, follow=True).context["deck"] == area.deck
