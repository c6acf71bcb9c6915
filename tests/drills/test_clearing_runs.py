from apps.admin_console.tasks import purge
from apps.tracks.operations.binning import delete_track
from tests.drills.scripts import sentence_of, start
from tests.factories import empty_the_bin
from tests.worker import run_jobs


def test_sentences_keep_their_runs_until_their_track_leaves_the_bin(track, teacher, learner, now):
    sentence_of(start(track, prompts=5))
    run_jobs()
    purge()
    assert ["Kaffee" in run.input for run in learner.runs.all()] == [True, True]
    delete_track(track=track, now=now)
    empty_the_bin(learner)
    assert list(learner.runs.values_list("input", "output")) == [("", ""), ("", "")]
