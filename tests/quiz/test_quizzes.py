from datetime import timedelta

import pytest

from apps.content.drafts import ItemDraft
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.manual import reset_cards
from apps.memory.verification import differences
from tests.factories import card_of, days, make_deck, numbered_words

WHAT_NEXT = (
    "“study quiz continue” asks more, “study quiz review” repeats your mistakes, "
    "and “study stats” shows your progress."
)


def level_and_errors(learner, front, variant="forward"):
    state = card_of(learner, front, variant).memory
    return state and (state.level, state.errors)


def test_a_quiz_from_start_to_summary(say, german, learner):
    assert say("study quiz") == "[1] apple = ???"
    assert say("Apfel") == "✓ Correct! Next: [2] dog = ???"
    assert say("Katze") == f"✗ Wrong! Answer: Hund\nQuiz complete! Score: 1/2\n{WHAT_NEXT}"
    assert [level_and_errors(learner, front) for front in ("apple", "dog")] == [(1, 0), (0, 1)]
    assert ReviewEvent.objects.filter(kind="review").count() == 2


def test_a_close_answer_is_counted_apart_and_shows_the_spelling(say, german):
    reply = say("study quiz 1", "Apfle")
    assert reply.startswith("✓ Close! Answer: Apfel (")
    assert "Score: 0/1, 1 close" in reply
    assert "Accuracy: 0% (0/1), 1 close" in say("study stats")
    say("I was right")
    assert "Accuracy: 100% (1/1)" in say("study stats")


def test_accuracy_starts_again_with_a_card(say, german, learner, now, time_machine):
    say("study quiz 1", "Apfle")
    reset_cards(learner=learner, cards=learner.cards.all(), now=now + timedelta(minutes=1))
    time_machine.shift(timedelta(minutes=2))
    say("study quiz 1", "Apfel")
    assert "Accuracy: 100% (1/1)" in say("study stats")


def test_a_reading_that_looks_like_a_command_is_an_answer(say, learner):
    make_deck(learner, [ItemDraft("help", "助", reading="study help")], back_language="ja")
    assert say("study set German", "study quiz", "study help").startswith("✓")


def test_each_direction_has_its_own_level(say, german, learner):
    assert say("study quiz reverse 1") == "[1] Apfel = ???"
    say("apple")
    assert level_and_errors(learner, "apple", "reverse") == (1, 0)
    assert level_and_errors(learner, "apple") is None


def test_a_deck_that_asks_one_way_can_be_quizzed_in_reverse(say, learner):
    make_deck(learner, asks="forward")
    assert say("study set german", "study quiz reverse") == "[1] dog = ???"


def test_a_card_with_no_direction_is_asked_with_the_forward_ones(say, learner):
    make_deck(learner, {"Hund": "dog"}, asks="forward")
    Card.objects.update(variant="c1")
    assert say("study set German", "study quiz reverse").startswith("Nothing is due")
    assert say("study quiz") == "[1] Hund = ???"


def test_ten_are_asked_and_the_daily_limits_do_not_apply(say, learner):
    make_deck(learner, numbered_words(40), scheduler="fibonacci")
    assert "Score: 0/10" in say("study set German", "study quiz", *["?"] * 10)
    assert "Score: 0/40" in say("study quiz 99", *["?"] * 40)


def test_continue_asks_new_entries_before_those_just_missed(say, german):
    assert say("study quiz 1", "Birne", "study quiz continue") == "[1] dog = ???"


def test_review_asks_only_the_mistakes(say, german):
    assert say("study quiz", "Apfel", "Katze", "study quiz review") == "[1] dog = ???"
    assert "Score: 1/1" in say("Hund")
    assert say("study quiz review").startswith("There are no mistakes to review.")


def test_what_was_right_comes_back_the_next_day(say, german, now, time_machine):
    assert say("study quiz", "Apfel", "Hund", "study quiz").startswith("Nothing is due")
    time_machine.move_to(now + days(1))
    assert say("study quiz") == "[1] apple = ???"


def test_stopping_keeps_the_answers(say, german, learner):
    assert say("study quiz", "Apfel", "study quiz stop") == f"Quiz stopped. Score: 1/1\n{WHAT_NEXT}"
    assert level_and_errors(learner, "apple") == (1, 0)


@pytest.mark.parametrize(
    ("minutes", "reply", "dog"),
    [
        (29, "✓ Correct!", (1, 0)),
        (30, "The quiz lapsed after 30 idle minutes; your answers are kept. Score: 1/1", None),
    ],
)
def test_a_quiz_lapses_when_idle(say, german, learner, time_machine, minutes, reply, dog):
    say("study quiz", "Apfel")
    time_machine.shift(timedelta(minutes=minutes))
    assert say("Hund").splitlines()[0] == reply
    assert [level_and_errors(learner, front) for front in ("apple", "dog")] == [(1, 0), dog]


@pytest.mark.parametrize("word", ["study", "study list", "study hard", "I was right", "/s"])
def test_an_answer_may_look_like_a_command(say, word):
    reply = say("study create Words de en", f"study add Wort = {word}", "study quiz", word)
    assert reply.startswith("✓ Correct!")


def test_study_alone_can_be_a_wrong_answer(say, german):
    assert say("study quiz", "study") == "✗ Wrong! Answer: Apfel\nNext: [2] dog = ???"


def test_a_command_in_a_quiz_repeats_the_question(say, german):
    assert say("study quiz", "study add cat = Katze") == "Added: cat = Katze\n[1] apple = ???"


def test_the_other_word_for_a_prompt_costs_nothing(say, german):
    reply = say("study add apple = Obst", "study quiz", "Obst")
    assert reply == "That is also right; try the other word.\n[1] apple = ???"
    assert not ReviewEvent.objects.exists()


def test_i_was_right_mends_the_schedule_and_offers_to_keep_the_answer(say, german, learner):
    reply = say("study quiz", "Apfel", "Köter", "I was right")
    assert reply.splitlines() == [
        "✓ Counted as right. Score: 2/2",
        "Send “study keep” to accept “Köter” from now on.",
    ]
    say("study keep")
    assert level_and_errors(learner, "dog") == (1, 0)
    assert card_of(learner, "dog").item.accepted == ["Köter"]
    assert list(differences(Card.objects.all())) == []


def test_i_was_wrong_is_about_the_last_answer_and_not_the_open_question(say, german, learner):
    reply = say("study quiz", "Apfel", "i was wrong")
    assert reply == "✗ Counted as wrong. Score: 0/1\n[2] dog = ???"
    assert level_and_errors(learner, "apple") == (0, 1)


def test_a_message_sent_twice_counts_once_and_a_late_one_not_at_all(say, german, learner):
    say("study quiz")
    seen = learner.conversation.exchanges.latest("id").pk
    assert say("Apfel", "Apfel", follows=seen) == "✓ Correct! Next: [2] dog = ???"
    assert say("Birne", follows=seen).startswith("The quiz had moved on")
    assert ReviewEvent.objects.count() == 1


def test_a_quiz_outlives_the_entry_it_is_asking(say, german):
    first, *_, last = say("study quiz", "study remove apple").splitlines()
    assert (first, last) == ("Removed: apple = Apfel", "[1] dog = ???")


def test_the_chat_outlives_its_set(say, german, now):
    say("study quiz", "Apfel")
    delete_deck(deck=german, now=now)
    assert say("Hund", "study quiz continue").startswith("No deck is active.")


def test_an_overlong_answer_is_refused_and_not_counted(say, german):
    assert "characters at most" in say("study quiz", "x" * 20_000)
    assert not ReviewEvent.objects.exists()
