from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.drills.course.ladder import rung_for
from apps.drills.course.marking import mark_dictation, mark_gap, mark_tiles
from apps.drills.course.operations import flag_example, go_on_without_listening, learn_word
from apps.drills.course.questions import WordQuestion, question_of
from apps.leitner.workload import Workload
from apps.lexicon.models import Pack
from apps.memory.operations.binning import remove_items
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.exercises.base import TryAgain
from apps.tracks.models import AssumedWord, Track
from apps.tracks.operations.binning import delete_track
from apps.tracks.operations.course import assume_word, doubt_word, set_words_per_day
from tests.drills.course import course, next_exercise, play, right_answer, sitting
from tests.factories import days, make_deck, review
from tests.sessions import answer, current
from tests.tracks.factories import make_track


def pace(track, count):
    set_words_per_day(track=track, count=count, now=timezone.now())


def taught(steps):
    return [word for kind, word in steps if kind == "teach"]


def go_to_next_due(track, time_machine):
    wait = course(track).next_due - date.fromordinal(course(track).day)
    time_machine.shift(wait)


def placed(track, *lemmas):
    for rank, key in enumerate(lemmas, start=1):
        track.owner.assumed_words.create(language="it", key=key, reason="placed", rank=rank)


def test_the_commonest_words_are_taught_then_asked_twice(italian):
    pace(italian, 4)
    assert (course(italian).new, sitting(italian).expected) == (4, 8)
    assert play(italian) == [
        *(("teach", "il"), ("teach", "pesce"), ("teach", "caffè"), ("choice", "il")),
        *(("teach", "pane"), ("choice", "pesce"), ("choice", "caffè"), ("choice", "pane")),
        *(("tiles", "il"), ("tiles", "pesce"), ("tiles", "caffè"), ("tiles", "pane")),
    ]
    assert (course(italian).waiting, play(italian)) == (0, [])
    assert list(all_differences()) == []


def test_each_day_brings_its_allowance_until_the_list_ends(italian, time_machine):
    pace(italian, 5)
    counts = []
    for _ in range(4):
        counts.append((course(italian).new, len(taught(play(italian)))))
        time_machine.shift(days(1))
    assert counts == [(5, 5), (5, 5), (2, 2), (0, 0)]


def test_a_learner_can_ask_for_five_more(italian):
    pace(italian, 1)
    assert [len(taught(play(italian, more=more))) for more in (False, True, False)] == [1, 5, 0]


def test_a_word_climbs_the_ladder_in_a_new_sentence_each_time(italian, time_machine):
    pace(italian, 1)
    kinds = [kind for kind, _ in play(italian)]
    pace(italian, 0)
    for _ in range(4):
        go_to_next_due(italian, time_machine)
        kinds += [kind for kind, _ in play(italian)]
    assert kinds == ["teach", "choice", "tiles", "gap", "dictation", "translation", "gap"]
    assert italian.owner.seen_sentences.count() == 6


def test_a_miss_drops_a_rung_and_returns_in_the_sitting(italian, time_machine):
    pace(italian, 1)
    play(italian)
    pace(italian, 0)
    go_to_next_due(italian, time_machine)
    assert play(italian, miss=["il"]) == [("gap", "il"), ("tiles", "il")]


def test_a_word_that_is_always_missed_lets_the_sitting_end(italian):
    pace(italian, 1)
    session = sitting(italian)
    while next_exercise(session, italian):
        answer(session, {"give_up": "on"})
    assert session.exercises.count() == 4


def test_with_no_voice_there_is_no_dictation():
    rungs = [rung_for(reviews=each, misses=0, can_listen=False).name for each in range(7)]
    assert rungs == ["CHOICE", "TILES", *["GAP", "TRANSLATION"] * 2, "GAP"]


def test_a_dictation_that_cannot_be_heard_gives_way(italian, time_machine):
    pace(italian, 1)
    play(italian)
    pace(italian, 0)
    go_to_next_due(italian, time_machine)
    play(italian)
    go_to_next_due(italian, time_machine)
    session = sitting(italian)
    assert current(session).type == "word_dictation"
    go_on_without_listening(session=session)
    assert current(session).type == "translation"


def test_the_daily_review_leaves_the_courses_words_to_it(italian, time_machine):
    play(italian)
    time_machine.shift(days(30))
    assert (course(italian).due, Workload(italian.owner, timezone.now()).due) == (10, 0)


def test_a_card_keeps_its_meaning_sentence_and_credit_when_the_pack_goes(italian, time_machine):
    pace(italian, 2)
    play(italian)
    Pack.objects.all().delete()
    item = italian.owner.items.get(front="pesce")
    assert (item.back, item.notes.count("\n"), "From Small" in item.notes) == ("fish", 2, True)
    time_machine.shift(days(30))
    assert play(Track.objects.get()) == [("typed", "il"), ("typed", "pesce")]


def test_a_known_word_is_not_taught_and_uses_none_of_the_allowance(italian, now):
    pace(italian, 1)
    assume_word(track=italian, word="il", reason="said", now=now)
    assert taught(play(italian)) == ["pesce"]


def test_saying_so_later_stops_its_reviews_until_it_is_taken_back(italian, now, time_machine):
    pace(italian, 1)
    play(italian)
    assume_word(track=italian, word="il", reason="said", now=now)
    time_machine.shift(days(30))
    assert (course(italian).due, course(italian).knowledge.of("il")) == (0, "said")
    doubt_word(track=italian, word="il", now=timezone.now())
    assert (course(italian).due, course(italian).knowledge.of("il")) == (1, "learning")


def test_a_word_in_another_deck_is_not_taught_twice(italian, learner, now):
    make_deck(
        learner, {"il pesce": "fish", "il caffè": "coffee"}, front_language="it", back_language="en"
    )
    review(learner.cards.get(item__front="il pesce"), Rating.GOOD, now)
    pace(italian, 2)
    assert taught(play(italian)) == ["il", "caffè"]
    assert sorted(learner.items.values_list("front", flat=True)) == ["il", "il caffè", "il pesce"]


def test_a_second_tap_or_a_stale_page_adds_no_other_word(italian):
    session = sitting(italian)
    for word in ("il", "il", "gatto"):
        learn_word(session=session, course=course(italian), word=word)
    assert [card.item.front for card in course(italian).cards] == ["il"]


def test_a_word_left_unasked_is_taught_again_the_next_day(italian, time_machine):
    pace(italian, 1)
    learn_word(session=sitting(italian), course=course(italian), word="il")
    time_machine.shift(days(1))
    assert play(italian) == [("teach", "il"), ("choice", "il"), ("tiles", "il")]


def test_deleting_a_word_in_the_middle_of_a_sitting(italian, now):
    pace(italian, 2)
    session = sitting(italian)
    exercise = next_exercise(session, italian)
    remove_items(deck=session.deck, items=italian.owner.items.filter(front="il"), now=now)
    assert next_exercise(session, italian) != exercise


def test_the_course_goes_to_the_bin_with_its_track_and_comes_back(italian, learner, now):
    play(italian)
    entry = delete_track(track=italian, now=now)
    assert not learner.decks.exists()
    restore(entry=entry, now=now)
    assert course(italian).cards.count() == 10


def test_two_assumed_words_are_checked_each_day_beside_the_new_ones(italian):
    placed(italian, "il", "pesce", "caffè", "pane", "vedere")
    pace(italian, 1)
    steps = play(italian)
    assert [kind for kind, _ in steps] == ["choice", "choice", "teach", "choice", "tiles"]
    counts = course(italian).knowledge.counts
    assert (counts["reviewed"], counts["placed"], counts["learning"]) == (2, 3, 1)
    assert course(italian).waiting == 0


def test_a_missed_check_has_its_neighbours_taught(italian):
    placed(italian, "il", "pesce", "caffè", "pane")
    session = sitting(italian)
    answer(session, {"give_up": "on"})
    assert AssumedWord.objects.filter(checked_on=None).count() == 0
    assert course(italian).next_word.word == "il"


def test_looking_a_word_up_is_a_hint_and_ends_the_assumption(italian):
    italian.owner.assumed_words.create(language="it", key="il", reason="said")
    session = sitting(italian)
    exercise = next_exercise(session, italian)
    placed(italian, "vedere")
    response = {"answer": right_answer(exercise), "hint_used": "on", "looked_up": "vedere il"}
    answer(session, response)
    assert italian.owner.events.get().rating == 2
    assert list(AssumedWord.objects.values_list("key", flat=True)) == ["il"]


def test_a_flagged_sentence_moves_no_card_and_never_returns(italian, now):
    session = sitting(italian)
    first = next_exercise(session, italian)
    flag_example(exercise=first, now=now)
    again = next_exercise(session, italian)
    assert (again.card, again.card.reviews) == (first.card, 0)
    assert question_of(again).text != question_of(first).text


def test_with_no_pack_the_bundles_words_are_the_course(learner, now):
    track = make_track(learner, language="es")
    pace(track, 3)
    assert taught(play(track)) == [each.word for each in track.bundle.words[:3]]


def test_a_language_with_nothing_says_so(learner, learner_client):
    page = learner_client.get(make_track(learner, language="sw").get_absolute_url()).text
    assert "A course in Swahili needs translated sentences" in page


@pytest.fixture
def child(italian):
    words = course(italian).words
    entry = words.find("bambino")
    seen = dict.fromkeys(italian.pack.sentences.values_list("text", flat=True), 1)
    del seen["Il bambino vede il pesce."]
    return WordQuestion(
        track=italian.uuid,
        language="it",
        meanings_in="en",
        word="bambino",
        meaning="child",
        example=words.example(entry, (), lambda texts: seen),
    )


def test_a_gap_wants_the_form_that_fits(child):
    marks = [mark_gap(child, each)[0] for each in ("Bambino", "bambini", "bambnio", "cane", "?")]
    assert marks == ["correct", "close", "close", "wrong", "wrong"]


def test_a_synonym_gets_another_try(child):
    with pytest.raises(TryAgain, match="another word is wanted: b…"):
        mark_gap(child, "bimbo")


def test_tiles_and_dictation_judge_the_word(child):
    tiles = ["il bambino vede il pesce", "il pesce vede il bambino", "il cane vede il pesce"]
    assert [mark_tiles(child, each)[0] for each in tiles] == ["correct", "close", "wrong"]
    heard = ["il bambino vede il pesce", "il bambino vede il pane", "il cane vede il pesce"]
    assert [mark_dictation(child, each)[0] for each in heard] == ["correct", "close", "wrong"]


def test_today_and_progress_tell_the_truth(italian, learner_client, time_machine):
    pace(italian, 2)
    play(italian)
    time_machine.shift(days(30))
    assert "Italian course: 2 due, 2 new" in learner_client.get("/").text
    pace(italian, 0)
    play(italian)
    page = learner_client.get(reverse("tracks:words_known", args=[italian.uuid])).text
    # "il" and "pesce" are 104 of the 224 words that are not names.
    assert "<dt>known</dt><dd>2</dd>" in page
    assert "<dt>of everyday text</dt><dd>46%</dd>" in page
