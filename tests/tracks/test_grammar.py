from datetime import date

from django.urls import reverse

from apps.leitner.intake import Intake
from apps.leitner.workload import Workload
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from apps.practice.figures import Figures
from apps.tracks.operations.tracks import set_threshold
from apps.tracks.records import Record, factor_rows
from tests.factories import card_of, days, review
from tests.tracks.factories import make_track

ARTICLES = "Gender and articles"


def tick(client, track, **fields):
    return client.post(reverse("tracks:tick", args=[track.uuid]), {"factor": "articles"} | fields)


def test_everything_is_off_until_my_level_is_ticked(learner_client, learner, now):
    track = make_track(learner, level="intermediate")
    assert not any(row.ticked for row in factor_rows(track, now))
    learner_client.post(reverse("tracks:tick_level", args=[track.uuid]))
    assert {(row.factor.level, row.ticked) for row in factor_rows(track, now)} == {
        ("beginner", True),
        ("intermediate", True),
        ("advanced", False),
    }
    assert learner.items.exclude(prerequisites=None).exists()
    assert Intake(Workload(learner, now)).count == 0


def test_unticking_keeps_the_history_in_view(learner_client, learner, now):
    track = make_track(learner)
    for _ in range(2):
        assert tick(learner_client, track, ticked="on").text.startswith("1 of ")
    for rating in (Rating.AGAIN, Rating.GOOD, Rating.GOOD):
        review(card_of(learner, ARTICLES), rating, now)

    tick(learner_client, track)

    row = factor_rows(track, now + days(2))[0]
    assert not row.ticked
    assert row.record == Record(Figures(2, wrong=1), date(2026, 3, 2), confidence=79, days_left=4)
    assert "<dd>67%</dd>" in learner_client.get(reverse("tracks:grammar", args=[track.uuid])).text


def test_an_overturned_or_voided_verdict_changes_the_record(learner, now):
    track = make_track(learner, ["articles"])
    for rating in (Rating.GOOD, None):
        card = review(card_of(learner, ARTICLES), Rating.AGAIN, now)
        amend_review(
            learner=learner, card_id=card.pk, sequence=card.sequence, rating=rating, now=now
        )
    record = factor_rows(track, now)[0].record
    assert (record.attempts, record.figures.percent_right) == (1, 100)


def test_two_tracks_share_a_history_and_each_applies_its_own_threshold(learner, now):
    easy, strict = make_track(learner, ["articles"]), make_track(learner, ["articles"])
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    set_threshold(track=strict, threshold=0.75, now=now)
    records = [factor_rows(track, now + days(1))[0].record for track in (easy, strict)]
    assert [(each.attempts, each.next_due) for each in records] == [(1, "in 3 days"), (1, "now")]


def test_an_updated_bundle_renames_a_factor_under_its_history(
    learner_client, learner, now, settings, tmp_path
):
    track = make_track(learner, ["articles"])
    review(card_of(learner, ARTICLES), Rating.GOOD, now)
    text = (settings.FIXTURES_ROOT / "languages" / "el.toml").read_text(encoding="utf-8")
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "el.toml").write_text(text.replace(ARTICLES, "Articles"), "utf-8")
    settings.FIXTURES_ROOT = tmp_path

    learner_client.get(reverse("tracks:grammar", args=[track.uuid]))

    assert list(learner.cards.values_list("item__front", "reviews")) == [("Articles", 1)]


def test_the_checklist_takes_the_same_queries_however_much_is_ticked(
    learner_client, learner, django_assert_max_num_queries
):
    track = make_track(learner, level="expert")
    learner_client.post(reverse("tracks:tick_level", args=[track.uuid]))
    with django_assert_max_num_queries(10):
        learner_client.get(reverse("tracks:grammar", args=[track.uuid]))
