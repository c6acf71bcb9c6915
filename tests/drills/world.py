from django.utils import timezone

from apps.drills.course.operations import learn_word, start_sitting
from apps.drills.models import UpcomingSentence
from apps.drills.operations import start_test, write_note
from apps.tracks.course import Course
from apps.tracks.operations.course import assume_word, set_words_per_day
from apps.tracks.placement.operations import start_placement
from apps.tracks.word_lists import word_list_of
from tests.sessions import answer


def populate(learner):
    session = start_test(track=learner.tracks.first(), prompts=3, now=timezone.now())
    attempt = answer(session, {"answer": "SECRET translation"})
    write_note(entry=attempt.journal_entry, note="SECRET note")
    UpcomingSentence.objects.create(
        session=session, aim=attempt.exercise.content, run=learner.runs.first()
    )
    track, now = learner.tracks.first(), timezone.now()
    start_placement(track=track, words=word_list_of(track), now=now)
    assume_word(track=track, word="SECRET", reason="said", now=now)
    set_words_per_day(track=track, count=1, now=now)
    sitting, course = start_sitting(track=track, now=now), Course(track, now)
    learn_word(session=sitting, course=course, word=course.next_word.word)
    answer(sitting, {"answer": course.next_word.meaning})
