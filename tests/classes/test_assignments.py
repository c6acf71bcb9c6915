import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from lxml import html

from apps.classes.models import Assignment, MarkedAnswer
from apps.content.drafts import ItemDraft
from apps.leitner.operations import open_session
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.items import add_items, join_deck
from apps.practice.operations.answers import undo_answer
from apps.practice.operations.judgements import overturn
from apps.practice.operations.sessions import advance
from tests.classes.conftest import Pupil
from tests.factories import card_of, days, delete, make_deck, numbered_words
from tests.lessons.world import TERMS, make_lesson


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def assignment(room, deck, ada):
    return room.assign(deck)


def fronts(pupil):
    return sorted(pupil.learner.items.values_list("front", flat=True))


def reword(item, back):
    item.back = back
    item.save()


def test_it_arrives_by_itself_and_is_paced_to_its_date(room, learner, ada):
    room.assign(make_deck(learner, numbered_words(30)), days=5)
    page = ada.client.get("/")
    assert "0 of 30 learnt" in page.text
    assert "Exam in" not in page.text
    assert page.context["workload"].first == 10
    with CaptureQueriesContext(connection) as queries:
        ada.today()
    assert not [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_the_teachers_today_has_each_class_with_what_is_due_next(
    room, learner, learner_client, ada, enrol
):
    def tile():
        [found] = html.fromstring(learner_client.get("/").text).xpath("//article[h3='8B']")
        return " ".join(found.text_content().split()).removesuffix(" Results Assign")

    enrol("Bea")
    assert tile() == "8B 2 pupils · nothing is assigned"
    room.assign(make_deck(learner, {"alt": "old"}, name="Past"), days=-1)
    assert tile() == "8B Past · due Sunday 1 March 0 of 2 done"
    room.assign(make_deck(learner, {"spät": "late"}, name="Later"), days=9)
    ada.practise(room.assign(make_deck(learner, {"bald": "soon"}, name="Next"), days=4))
    assert tile() == "8B Next · due Friday 6 March 1 of 2 done"
    assert "Your classes" not in ada.today()


def test_a_late_joiner_gets_what_is_for_all_and_not_yet_past(room, learner, ada, enrol):
    for name, terms in {"All": {}, "Past": {"days": -1}, "Some": {"pupils": [ada.member]}}.items():
        room.assign(make_deck(learner, {name: "x"}, name=name), **terms)
    bea = enrol("Bea")
    ada.today(), bea.today()
    assert (fronts(ada), fronts(bea)) == (["All", "Past", "Some"], ["All"])


@pytest.mark.parametrize(
    ("part", "expected"),
    [({"first": 2, "last": 3}, ["Apfel", "Katze"]), ({"search": "dog"}, ["Hund"])],
)
def test_a_part_brings_nothing_else(room, deck, ada, learner_client, now, part, expected):
    fields = {"deck": deck.uuid, "due_on": now.date(), "goal": "once", "ask_by": "typed"}
    learner_client.post(room.url("assign"), fields | part | {"questions": 20})
    ada.today()
    assert fronts(ada) == expected


def test_decks_inside_come_too(room, learner, deck, ada):
    make_deck(learner, {"Brot": "bread"}, name="German::Food")
    assert room.assign(deck).size == 4
    ada.today()
    assert "Brot" in fronts(ada)


def test_corrections_arrive_and_keep_progress(assignment, ada, learner, deck, now, time_machine):
    ada.practise(assignment)
    time_machine.move_to(now + days(1))
    reword(learner.items.get(front="Hund"), "hound")
    delete(learner.items.filter(front="Apfel"))
    add_items(deck=deck, drafts=[ItemDraft("Brot", "bread")], now=now)
    assert "2 of 3 learnt" in ada.today()
    card = card_of(ada.learner, "Hund")
    assert (card.item.back, card.reviews, fronts(ada)) == ("hound", 1, ["Brot", "Hund", "Katze"])


def test_the_daily_review_asks_in_a_way_that_counts(assignment, ada, now):
    ada.today()
    session = open_session(learner=ada.learner, kind="review", now=now)
    assert ada.answer(session, {"answer": "dog"}).verdict == "correct"
    assert ada.work(assignment).learnt == 1


def test_neither_known_nor_the_pupils_own_verdict_counts(assignment, ada, now):
    ada.today()
    flashcards = open_session(
        learner=ada.learner, kind="review", options={"ask_by": "flashcard"}, now=now
    )
    assert ada.answer(flashcards, {"rating": 3}).verdict == "correct"
    attempt = ada.answer(ada.start(assignment), {"answer": "wardrobe"})
    overturn(judgement=attempt.judgements.get(), verdict="correct", now=now)
    work = ada.work(assignment)
    assert (work.learnt, work.right, work.wrong) == (0, 0, 1)


def test_an_undone_answer_counts_no_more(assignment, ada, now):
    attempt = ada.answer(ada.start(assignment), {"answer": "dog"})
    assert ada.work(assignment).learnt == 1
    undo_answer(exercise=attempt.exercise, now=now)
    assert ada.work(assignment).learnt == 0


def test_a_goal_of_two_days_takes_two_days(room, deck, ada, now, time_machine):
    assignment, learnt = room.assign(deck, goal="two_days"), []
    for day in (0, 0, 1):
        time_machine.move_to(now + days(day))
        ada.practise(assignment)
        learnt.append(ada.work(assignment).learnt)
    assert learnt == [0, 0, 3]


def test_a_card_that_the_pupil_has_changed_counts_only_once_restored(assignment, ada, now):
    ada.today()
    reword(ada.learner.items.get(front="Hund"), "a")
    delete(ada.learner.items.filter(front="Katze"))
    review = open_session(learner=ada.learner, kind="review", now=now)
    assert ada.answer(review, {"answer": "a"}).verdict == "correct"
    assert ada.work(assignment).learnt == 0
    assert "changed or deleted 2 of these cards" in ada.press(assignment).text
    ada.press(assignment, restore="")
    ada.practise(assignment)
    ada.practise(assignment)
    assert ada.work(assignment).is_done


def test_a_deleted_copy_returns_only_when_asked_for(assignment, ada, now):
    ada.today()
    delete_deck(deck=ada.learner.decks.get(), now=now)
    ada.today()
    assert fronts(ada) == []
    ada.practise(assignment)
    assert ada.work(assignment).is_done


def test_a_lesson_counts_its_marked_exercises(room, learner, ada):
    assignment = room.assign(make_lesson(learner, TERMS, name="Atoms").deck)
    session = ada.start(assignment)
    while shown := advance(session=session, now=timezone.now()).asking:
        if "answer" in shown.content and "parts" in shown.content:
            ada.answer(session, {"give_up": True})
        else:
            ada.answer(session, {})
    assert ada.work(assignment).wrong > 0
    assert ada.work(assignment).learnt == 0


def test_a_test_has_one_try_and_no_key(room, deck, ada):
    test = room.assign(deck, goal="test")
    assert "Take the test" in ada.today()
    assert fronts(ada) == []
    session = ada.start(test)
    printed = reverse("practice:print_paper", args=[session.uuid])
    pages = [
        ada.client.get(session.get_absolute_url(), follow=True),
        ada.client.post(printed, follow=True),
    ]
    assert not [word for page in pages for word in (">dog<", "apple<") if word in page.text]
    typed = {"Hund": "dog", "Katze": "mouse", "Apfel": ""}
    answers = {e.position: typed[e.content["prompt"]["text"]] for e in session.exercises.all()}
    ada.client.post(reverse("practice:hand_in", args=[session.uuid]), answers)
    wrong = session.exercises.get(attempt__verdict="wrong").attempt.judgements.get()
    overturning = reverse("practice:overturn_on_paper", args=[wrong.uuid])
    assert ada.client.post(overturning, {"verdict": "correct"}).status_code == 404
    assert "1 of 3 right" in ada.today()

    ada.client.post(room.url("leave_team"))
    room.join(ada.learner, "Ada")
    assert ada.start(test) == session
    assert "1 of 3 right" in ada.today()


def test_the_class_page_puts_first_who_needs_help(
    room, assignment, ada, enrol, learner_client, now, time_machine
):
    bea, _ = enrol("Bea"), enrol("Cy")
    ada.practise(assignment, Hund="cat")
    for answer in ("cat", "wolf"):
        bea.answer(bea.start(assignment), {"answer": answer})
    time_machine.move_to(now + days(5))
    page = learner_client.get(room.url("team"))
    assert [(row.name, row.concern) for row in page.context["page"]] == [
        *(("Bea", "1 overdue"), ("Cy", "Has not started"), ("Ada", ""))
    ]
    assert "1 of 3 done" in page.text
    mistakes = learner_client.get(room.url("mistakes")).context["mistakes"]
    hardest = mistakes.hardest[0]
    assert (hardest.item.front, hardest.pupils, hardest.answers) == ("Hund", 2, [("cat", 2)])
    assert [({a.front, b.front}, times) for a, b, times in mistakes.pairs] == [
        ({"Hund", "Katze"}, 2)
    ]

    learner_client.post(room.url("assign_again"), {"key": hardest.item.uuid})
    again = Assignment.objects.latest("id")
    assert (again.keys, again.work.count()) == ([str(hardest.item.uuid)], 3)
    ada.today()
    assert card_of(ada.learner, "Hund").reviews == 2


def test_an_answer_in_two_assignments_is_one_mistake(room, deck, assignment, ada, learner_client):
    room.assign(deck, days=9)
    ada.practise(assignment, Hund="wolf")
    [hard] = learner_client.get(room.url("mistakes")).context["mistakes"].hardest
    assert (hard.times, hard.answers) == (1, [("wolf", 1)])


def test_a_colleagues_card_and_a_lessons_can_be_assigned_again(
    room, assignment, ada, learner, learner_client, other_learner
):
    lesson = room.assign(make_lesson(learner, TERMS, name="Atoms").deck)
    colleague = room.join(other_learner, "Colleague")
    learner_client.post(reverse("classes:make_teacher", args=[colleague.uuid]))
    keys = [assignment.keys[0], lesson.keys[0]]
    Pupil(colleague).client.post(room.url("assign_again"), {"key": keys})
    again = Assignment.objects.latest("id")
    assert sorted(again.deck.items.values_list("front", flat=True)) == ["Hund", "atom"]
    ada.practise(again)
    assert ada.work(again).right == 2


def test_teachers_see_nothing_of_a_pupils_own(room, deck, ada, learner_client, now):
    assignment = room.assign(deck, ask_by="choice")
    ada.today()
    own = make_deck(ada.learner, {"SECRET word": "SECRET meaning"}, name="SECRET deck")
    join_deck(deck=ada.learner.decks.get(name="German"), item_ids=[own.items.get().pk])
    session = ada.start(assignment)
    choices = advance(session=session, now=now).asking.content["choices"]
    ada.answer(session, {"choice": [each["text"] for each in choices].index("SECRET meaning")})
    assert ada.work(assignment).wrong == 1
    addresses = [room.url(name) for name in ("team", "mistakes", "download")]
    addresses += [reverse("classes:pupil", args=[ada.member.uuid]), assignment.get_absolute_url()]
    assert not [url for url in addresses if "SECRET" in learner_client.get(url).text]


def test_leaving_ends_the_view_and_keeps_the_cards(room, assignment, ada, learner_client):
    ada.practise(assignment, Hund="wolf")
    ada.today()
    ada.client.post(room.url("leave_team"))
    assert "Assignments" not in ada.today()
    assert "Ada" not in learner_client.get(room.url("team")).text
    assert (MarkedAnswer.objects.count(), ada.learner.exams.count()) == (0, 0)
    assert card_of(ada.learner, "Katze").reviews == 1


def test_no_cell_of_the_csv_is_a_formula(room, learner, enrol, learner_client):
    enrol("=1+1").practise(room.assign(make_deck(learner, name="@SUM(A1)")), Hund="wolf")
    text = learner_client.get(room.url("download")).content.decode("utf-8-sig")
    header, row = csv.reader(io.StringIO(text))
    assert header[3].startswith("'@SUM(A1)")
    assert row == ["'=1+1", "75", "0", "3", "3"]


def test_the_class_page_takes_a_fixed_number_of_queries(room, learner, assignment, learner_client):
    def count():
        with CaptureQueriesContext(connection) as queries:
            learner_client.get(room.url("team"))
        return len(queries)

    few = count()
    room.add(*(f"Pupil {number}" for number in range(30)))
    for number in range(5):
        room.assign(make_deck(learner, name=f"Week {number}"))
    assert count() == few
