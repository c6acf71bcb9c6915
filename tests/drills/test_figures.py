import pytest
from django.urls import reverse
from django.utils import timezone

from apps.practice.models import Verdict
from apps.practice.operations.judgements import overturn
from apps.remediation.queries import unexplained
from tests.drills.scripts import marks, rows, sentence_of, start, writer_and
from tests.pages import figures_on
from tests.sessions import answer
from tests.tracks.factories import make_area, make_track
from tests.worker import run_jobs


@pytest.fixture
def track(learner):
    track = make_track(learner, ["present"], language="de")
    make_area(track, {"kaufen": "to buy", "der Kaffee": "coffee"}, name="Shop")
    return track


@pytest.fixture
def translate(track, model):
    """Answers so many sentences, which the judge marks alike."""

    def translate(count, judge):
        model.always(writer_and(judge))
        session = start(track, prompts=count, way="into")
        for _ in range(count):
            sentence_of(session)
            attempt = answer(session, {"answer": "Ich kauft Kaffee."})
            run_jobs()
        return attempt

    return translate


def summary(client, session):
    return client.post(reverse("practice:finish", args=[session.uuid])).text


def listed(client, track, show):
    journal = client.get(reverse("drills:journal", args=[track.uuid]), {"show": show})
    return len(journal.context["lines"])


def slip_on_kaufen(overall, grammar):
    def reply(request):
        words = ["close" if w["word"] == "kaufen" else "correct" for w in request.data["words"]]
        return marks(overall, grammar, words)(request)

    return reply


def test_wrong_sentences_are_none_of_them_correct(translate, learner_client):
    session = translate(3, marks("wrong", "wrong")).exercise.session
    assert figures_on(summary(learner_client, session))[:2] == ["3 sentences", "0% correct"]


def test_ungraded_sentences_hold_back_the_percentage(learner_client, track):
    session = start(track, prompts=4)
    answer(session, {"answer": sentence_of(session).content["answer"]["text"]})
    for _ in range(3):
        answer(session, {"answer": "Something else."})
    assert figures_on(summary(learner_client, session))[:3] == [
        "4 sentences",
        "1 of 1 correct",
        "3 not graded",
    ]


def test_the_summary_waits_for_the_judge(track, teacher, learner_client):
    session = start(track, prompts=1)
    sentence_of(session)
    answer(session, {"answer": "Kaffee trinke ich."})
    waits = f'hx-get="{session.get_absolute_url()}" hx-trigger="job-changed"'
    assert waits in summary(learner_client, session)
    run_jobs()
    page = learner_client.get(session.get_absolute_url()).text
    assert (figures_on(page)[1], waits in page) == ("100% correct", False)


@pytest.mark.parametrize("overall", ["correct", "close", "wrong"])
def test_the_journal_lists_a_sentence_under_its_own_verdict(
    translate, learner_client, track, overall
):
    translate(1, marks(overall))
    shows = ("correct", "close", "wrong")
    assert [show for show in shows if listed(learner_client, track, show)] == [overall]


def test_the_learners_verdict_replaces_the_judges(translate, learner_client, track):
    attempt = translate(1, marks("wrong", "wrong"))
    overturn(judgement=attempt.standing_judgements[0], verdict=Verdict.CORRECT, now=timezone.now())
    assert listed(learner_client, track, "correct") == 1
    assert figures_on(summary(learner_client, attempt.exercise.session))[1] == "100% correct"


@pytest.mark.parametrize(
    ("given", "charged"),
    [
        ("correct close correct", "correct wrong correct"),
        ("close close correct", "wrong wrong correct"),
        ("wrong close correct", "wrong close correct"),
        ("correct correct correct", "wrong correct correct"),
        ("not_tested not_tested correct", "not_tested not_tested wrong"),
    ],
)
def test_a_wrong_sentence_always_has_a_wrong_row(translate, given, charged):
    grammar, *words = given.split()
    attempt = translate(1, marks("wrong", grammar, words))
    assert [verdict for _, verdict in rows(attempt)] == charged.split()


@pytest.mark.parametrize(
    ("overall", "grammar", "record"),
    [
        ("wrong", "correct", "0% right"),
        ("wrong", "wrong", "0% right, 3 close"),
        ("close", "correct", "0% right, 3 close"),
    ],
)
def test_a_repeated_slip_is_not_right_and_opens_a_repair(
    translate, learner, learner_client, track, overall, grammar, record
):
    translate(3, slip_on_kaufen(overall, grammar))
    words = learner_client.get(reverse("tracks:area", args=[track.areas.get().uuid])).text
    assert f" {record}\n" in words
    assert "kaufen" in [episode.item.front for episode in unexplained(learner)]


def test_one_slip_opens_no_repair_nor_does_one_that_is_overturned(translate, learner):
    translate(1, slip_on_kaufen("close", "correct"))
    assert not learner.episodes.exists()
    slip = translate(1, slip_on_kaufen("close", "correct")).judgements.get(verdict="close")
    assert unexplained(learner).count() == 1
    overturn(judgement=slip, verdict=Verdict.CORRECT, now=timezone.now())
    assert not unexplained(learner).exists()
