from apps.quiz.operations import Message, send
from apps.remediation.evidence import misses_of, times_right
from tests.factories import make_deck
from tests.sessions import answer, start_review


def test_a_close_answer_is_not_a_time_that_it_was_right(learner, now):
    make_deck(learner, {"Apfel": "apple"})
    for text in ("study set German", "study quiz", "aplpe"):
        send(learner=learner, message=Message(text), now=now)
    item = learner.items.get()
    assert (item.cards.get().judgements.get().verdict, times_right(item)) == ("close", 0)


def test_the_miss_on_first_meeting_is_among_those_counted(learner, now):
    make_deck(learner, {"Apfel": "apple"}, ask_by="typed")
    session = start_review(learner)
    for _ in range(3):
        answer(session, {"answer": "pear"})
    assert [miss.given for miss in misses_of(learner.episodes.get())] == ["pear"] * 3
