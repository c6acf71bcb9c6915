import pytest
from django.urls import reverse

from apps.tracks.models import Proposal
from tests.scripted_model import http_error
from tests.tracks.factories import make_area, make_track, word_list
from tests.worker import run_jobs

TOPIC = {"description": "ordering coffee", "guidance": "no verbs", "tags": "food", "suggest": ""}


@pytest.fixture
def track(learner, now):
    return make_track(learner)


@pytest.fixture
def proposal(model, learner_client, track):
    model.queue(word_list("α", "β", "γ"))
    for _ in range(2):  # A double click.
        learner_client.post(reverse("tracks:vocabulary", args=[track.uuid]), TOPIC)
    run_jobs()
    return track.proposals.get()


def press(client, proposal, action, *, untick=(), **fields):
    shown = proposal.suggestions.all()
    fields |= {
        "action": action,
        "shown": [each.pk for each in shown],
        "kept": [each.pk for each in shown if not each.pruned and each.word not in untick],
    }
    page = client.post(proposal.get_absolute_url(), fields, follow=True)
    run_jobs()
    return page


def listed(proposal):
    return [each.word for each in proposal.suggestions.filter(pruned=False)]


def test_the_model_is_told_the_track_and_the_topic(proposal, model):
    assert [request.data for request in model.requests] == [
        {
            "language": "Greek",
            "meanings_in": "English",
            "level": "beginner",
            "goal": "basic travel",
            "description": "ordering coffee",
            "guidance": "no verbs",
            "tags": ["food"],
            "count": 15,
            "leave_out": [],
            "replacing": [],
        }
    ]


def test_nothing_joins_the_library_before_accept(proposal, learner_client, learner, track):
    assert (learner.items.count(), learner.decks.count()) == (0, 0)
    press(learner_client, proposal, "accept", untick=["β"])
    assert list(track.areas.get().deck.items.order_by("id").values_list("front", "run")) == [
        ("α", proposal.run_id),
        ("γ", proposal.run_id),
    ]
    assert not Proposal.objects.exists()


def test_more_suggestions_repeat_nothing_even_if_the_model_does(proposal, learner_client, model):
    model.queue(word_list("Α", "β", "δ", "δ"))
    press(learner_client, proposal, "more", untick=["β"])
    assert model.requests[-1].data["leave_out"] == ["α", "β", "γ"]
    assert listed(proposal) == ["α", "γ", "δ"]


def test_regenerate_replaces_the_list_but_brings_back_nothing_pruned(
    proposal, learner_client, model
):
    model.queue(word_list("β", "γ", "δ"))
    press(learner_client, proposal, "regenerate", untick=["β"], guidance="only verbs")
    asked = model.requests[-1].data
    assert (asked["guidance"], asked["replacing"]) == ("only verbs", ["α", "γ"])
    assert listed(proposal) == ["γ", "δ"]


def test_a_failed_regeneration_loses_nothing(proposal, learner_client, model):
    model.always(lambda request: http_error(500))
    press(learner_client, proposal, "regenerate")
    assert listed(proposal) == ["α", "β", "γ"]
    assert "Retry" in learner_client.get(proposal.get_absolute_url()).text


def test_an_empty_list_is_not_accepted_and_can_be_discarded(proposal, learner_client, learner):
    assert "at least one word" in press(learner_client, proposal, "accept", untick="αβγ").text
    press(learner_client, proposal, "discard")
    assert (Proposal.objects.count(), learner.decks.count()) == (0, 0)


def test_a_list_that_changed_in_another_tab_is_shown_before_it_is_accepted(
    proposal, learner_client, learner
):
    page = learner_client.post(proposal.get_absolute_url(), {"action": "accept", "shown": [0]})
    assert "The list has changed" in page.text
    assert not learner.items.exists()


def test_a_full_list_asks_for_no_more(proposal, learner_client, model, monkeypatch):
    monkeypatch.setattr("apps.tracks.views.proposals.MAX_SUGGESTIONS", 17)
    assert "A list holds 17" in press(learner_client, proposal, "more").text
    assert len(model.requests) == 1


def test_an_area_gets_more_words_later(model, learner_client, track):
    area = make_area(track, {"α": "a"})
    model.queue(word_list("α", *(f"λέξη {number}" for number in range(20))))
    learner_client.post(reverse("tracks:suggest", args=[area.uuid]))
    run_jobs()
    press(learner_client, area.proposal, "accept")
    assert track.areas.get().deck.items.count() == 16


def test_a_word_in_latin_letters_keeps_no_reading(model, learner_client, track):
    pairs = {"der Becher": "beiˈʧɐ", "猫": "ねこ"}
    words = [{"word": word, "meaning": "a thing", "reading": pairs[word]} for word in pairs]
    model.queue({"words": words})
    learner_client.post(reverse("tracks:vocabulary", args=[track.uuid]), TOPIC)
    run_jobs()
    kept = Proposal.objects.get().suggestions.values_list("word", "reading")
    assert dict(kept) == {"der Becher": "", "猫": "ねこ"}
