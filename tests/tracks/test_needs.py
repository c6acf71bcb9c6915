from apps.memory.operations.marks import bury_card
from apps.memory.schedulers import Rating
from apps.tracks.operations.areas import attach_deck
from apps.tracks.overview import Overview
from apps.tracks.queries import area_needs, factor_needs, needs_of_words, pair_in_most_need
from tests.factories import card_of, days, make_deck, review
from tests.tracks.factories import make_area, make_track


def planned(track, now, count):
    asked = []
    for _ in range(count):
        asked.append(pair_in_most_need(track, now, avoid=asked).key)
    return asked


def test_an_empty_track_has_no_pair(learner, now):
    assert pair_in_most_need(make_track(learner), now) is None


def test_buried_grammar_and_words_are_neither_asked_nor_counted_until_tomorrow(learner, now):
    track = make_track(learner, ["articles"])
    make_area(track, {"ναι": "yes", "όχι": "no"})
    for card in (factor_needs(track, now)[0].card, card_of(learner, "ναι")):
        review(card, Rating.AGAIN, now - days(30))
    for card in learner.cards.all():
        bury_card(learner=learner, card_id=card.pk, at=now)

    today, tomorrow = Overview(track, now), Overview(track, now + days(1))

    assert (today.due, today.new, today.days_left, today.next_up) == (0, 0, 1, None)
    assert (tomorrow.due, tomorrow.new, tomorrow.next_up.key[0]) == (2, 1, "articles")


def test_grammar_alone_or_words_alone_make_a_pair(learner, now):
    area = make_area(make_track(learner), {"ο καφές": "coffee"})
    assert planned(area.track, now, 2) == [(None, area.pk), (None, area.pk)]
    assert planned(make_track(learner, ["articles"]), now, 1) == [("articles", None)]


def test_the_weakest_pair_is_first_and_none_repeats_before_all_have_come(learner, now):
    track = make_track(learner)
    first, second = (factor.key for factor in track.bundle.factors[:2])
    track = make_track(learner, [first, second])
    known, weak = make_area(track, {"ναι": "yes"}), make_area(track, {"όχι": "no"})
    review(factor_needs(track, now)[1].card, Rating.AGAIN, now)
    review(card_of(learner, "ναι"), Rating.GOOD, now)

    asked = planned(track, now, 8)

    assert asked[0] == (second, weak.pk)
    assert set(asked[:4]) == {(key, area.pk) for key in (first, second) for area in (known, weak)}
    assert set(asked[4:]) == set(asked[:4])


def test_a_deck_with_the_language_on_the_back_is_read_the_right_way_round(learner, now):
    track = make_track(learner)
    deck = make_deck(learner, {"coffee": "ο καφές"}, front_language="en", back_language="el")
    attach_deck(track=track, deck=deck)

    [word] = area_needs(track, now)[0].words

    assert (word.word, word.meaning, word.into_target) == ("ο καφές", "coffee", True)
    assert needs_of_words(track, ["ο καφές", "το νερό"], now) == [word]
