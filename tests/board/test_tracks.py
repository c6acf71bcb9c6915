from datetime import timedelta

from django.urls import reverse

from apps.board.models import Activity
from apps.memory.schedulers import Rating
from apps.tracks.operations.binning import delete_track
from tests.factories import card_of, days, review
from tests.tracks.factories import make_area, make_track

ARTICLES = "Gender and articles"


def toasts(client):
    shown = client.get("/").context["toasts"]
    return [toast.snapshot["text"] for toast in shown if toast.type == "track"]


def test_a_track_shows_test_me_its_state_and_what_is_next(learner_client, learner, now):
    track = make_track(learner, ["articles"], ["food"])
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    review(card_of(learner, "ο καφές"), Rating.AGAIN, now)

    page = learner_client.get("/")

    [shown] = page.context["tracks"]
    assert (shown.due, shown.new, shown.confidence) == (1, 14, 80)
    assert f"Grammar</span> {ARTICLES}" in page.text
    assert "Vocabulary</span> <bdi>Greek: Food and café" in page.text
    assert reverse("drills:start", args=[track.uuid]) in page.text


def test_a_track_toasts_from_the_hour_it_is_due(learner_client, learner, now, time_machine):
    make_track(learner, ["articles"])
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    seen = []
    for hours in (0, 94, 95):
        time_machine.move_to(now + timedelta(hours=hours), tick=False)
        seen.append(toasts(learner_client))
    assert seen == [[], [], ["Greek, basic travel: 1 due"]]


def test_each_track_has_one_toast_which_goes_with_it(learner_client, learner, now):
    greek = make_track(learner, ["articles"])
    make_area(make_track(learner, language="de", descriptor=""), {"ja": "yes", "nein": "no"})
    make_track(learner, language="fr")
    for _ in range(2):
        assert toasts(learner_client) == ["Greek, basic travel: 1 new", "German: 2 new"]
    delete_track(track=greek, now=now)
    assert toasts(learner_client) == ["German: 2 new"]


def test_a_dismissed_toast_returns_when_more_falls_due(learner_client, learner, now, time_machine):
    make_area(make_track(learner, ["articles"]), {"ναι": "yes"})
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    toasts(learner_client)
    learner_client.post(reverse("board:dismiss", args=[Activity.objects.get(type="track").uuid]))
    assert toasts(learner_client) == []
    time_machine.shift(days(5))
    assert toasts(learner_client) == ["Greek, basic travel: 1 due, 1 new"]


def test_starting_test_me_takes_the_toast_away(learner_client, learner, now):
    track = make_track(learner, ["articles"])
    assert toasts(learner_client) == ["Greek, basic travel: 1 new"]
    start = reverse("drills:start", args=[track.uuid])
    learner_client.post(start, {"minutes": 5, "way": "both"})
    assert toasts(learner_client) == []
