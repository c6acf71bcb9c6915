from django.urls import reverse

from apps.memory.models import Card
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.memory.verification import differences
from apps.tracks.models import Track
from apps.tracks.operations.areas import attach_deck
from tests.factories import card_of, days, make_deck, review
from tests.tracks.factories import make_area, make_track
from tests.tracks.world import populate

ARTICLES = "Gender and articles"
SETTINGS = {"descriptor": "work", "level": "advanced", "threshold": 75}


def url(name, track):
    return reverse(f"tracks:{name}", args=[track.uuid])


def test_a_new_track_opens_on_its_course(learner_client, learner):
    fields = {"language": "el", "descriptor": "basic travel", "level": "beginner"}
    page = learner_client.post(reverse("tracks:new"), fields, follow=True)
    track = learner.tracks.get()
    assert str(track) == "Greek, basic travel"
    assert page.redirect_chain == [(reverse("drills:course", args=[track.uuid]), 302)]
    assert "Find my level" in page.text
    assert not learner.items.exists()


def test_an_unknown_language_is_refused_and_the_rest_is_kept(learner_client, learner):
    fields = {"language": "xx", "descriptor": "my trip", "level": "beginner"}
    page = learner_client.post(reverse("tracks:new"), fields)
    assert list(page.context["form"].errors) == ["language"]
    assert 'value="my trip"' in page.text
    assert not learner.tracks.exists()


def test_one_track_has_the_star_and_comes_first(learner_client, learner):
    greek, german = make_track(learner), make_track(learner, language="de")
    for track in (greek, german):
        learner_client.post(url("star", track), {"starred": ""})
    assert list(learner.tracks.values_list("language", "starred")) == [("de", True), ("el", False)]
    learner_client.post(url("star", german))
    assert not learner.tracks.filter(starred=True).exists()


def test_settings_lists_tracks_with_their_goal_and_figures(learner_client, learner, now):
    make_track(learner, ["articles"], ["food"])
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    review(card_of(learner, "ο καφές"), Rating.AGAIN, now)
    text = " ".join(learner_client.get(reverse("accounts:settings")).text.split())
    assert "Greek, basic travel" in text
    assert "Beginner · 1 grammar point · 15 words · 50% right in 2 attempts" in text


def test_a_new_threshold_moves_what_is_due_and_still_replays(learner_client, learner, now):
    track = make_track(learner, ["articles"], ["food"])
    attached = attach_deck(track=track, deck=make_deck(learner))
    for front in (ARTICLES, "ο καφές"):
        review(card_of(learner, front), Rating.GOOD, now)
    tomorrow = now + days(1)
    due = Card.objects.due(learner.study_day(tomorrow), tomorrow)
    assert due.count() == 0

    learner_client.post(url("settings", track), SETTINGS)

    assert due.count() == 2
    assert list(differences(Card.objects.all())) == []
    assert card_of(learner, ARTICLES).events.first().policy.options["threshold"] == 0.5
    assert policy_of(attached.deck).scheduler_name == "leitner"
    assert policy_of(make_area(learner.tracks.get(), {}).deck).options["threshold"] == 0.75


def test_a_threshold_out_of_range_changes_nothing(learner_client, learner):
    track = make_track(learner)
    page = learner_client.post(url("settings", track), SETTINGS | {"threshold": 100})
    assert "less than or equal to 80" in page.text
    assert str(learner.tracks.get()) == "Greek, basic travel"


def test_deleting_a_track_keeps_attached_decks_and_grammar_history(learner_client, learner, now):
    track = make_track(learner, ["articles"], ["food"])
    attach_deck(track=track, deck=make_deck(learner, {"ναι": "yes"}))
    review(card_of(learner, ARTICLES), Rating.GOOD, now)

    learner_client.post(url("delete", track))

    assert not learner.tracks.exists()
    assert dict(learner.cards.values_list("item__front", "reviews")) == {ARTICLES: 1, "ναι": 0}


def test_a_track_whose_bundle_is_gone_still_opens(learner_client, learner, settings, tmp_path):
    track = make_track(learner, ["articles"], ["food"])
    settings.FIXTURES_ROOT = tmp_path
    assert "No grammar checklist for Greek" in learner_client.get(url("grammar", track)).text
    assert "15 words" in learner_client.get(reverse("tracks:index")).text


def test_a_learner_is_deleted_with_all_their_tracks(learner, now):
    populate(learner)
    learner.delete()
    assert (Track.objects.count(), Card.objects.count()) == (0, 0)
