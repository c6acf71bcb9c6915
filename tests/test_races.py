"""Forces one of a learner's actions into the middle of another, on two connections.

The first is held just before it takes the lock, and then again once it has written something.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import product
from threading import current_thread, main_thread
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.turns import writers_turn
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from tests.device import Device
from tests.factories import delete, make_deck
from tests.lock_watch import WRITE, learners_tables
from tests.practice.papers.sitting import set_test
from tests.sessions import answer, current
from tests.snapshot import Snapshot

pytestmark = pytest.mark.django_db(transaction=True)

SECONDS_TO_REACH_THE_LOCK = 0.06
BOXES = {f"box_{box}": box for box in range(2, 6)}
STUDY = ["answer", "miss", "undo", "overturn", "next", "finish"]
LIBRARY = [
    *("scheduler", "deck_settings", "delete_item", "delete_deck", "edit", "move"),
    *("import_list", "restore", "empty_bin"),
]
ON_A_CARD = ["suspend", "bury", "flag"]


class Scene:
    """A learner of its own in a session on a typed deck. Each action gives a request to post."""

    def __init__(self, *, answered):
        self.learner = Learner.objects.create_user(f"{uuid4().hex}@example.com")
        self.deck = make_deck(self.learner, ask_by="typed")
        self.other = make_deck(self.learner, {}, name="Other", scheduler="fsrs")
        self.entry = delete(self.deck.items.filter(front="Apfel"))
        self.clients = [Client(), Client()]
        for client in self.clients:
            client.force_login(self.learner)
        client.post(reverse("leitner:practise", args=[self.deck.uuid]))
        self.session = self.learner.sessions.get()
        self.device = Device(self.session)
        self.question = self.device.questions()[0]
        self.exercise = current(self.session)
        self.item = self.exercise.card.item
        if answered:
            self.judgement = answer(self.session, {"answer": "dog"}).judgements.get()
        self.snapshot = Snapshot()

    def answer(self):
        return to("practice:answer", self.exercise), {"answer": "dog", "answer_id": uuid4()}

    def miss(self):
        return reverse("practice:answer_ticket"), self.device.fields(self.question, answer="zzz")

    def undo(self):
        return to("practice:undo", self.judgement.attempt), {}

    def overturn(self):
        return to("practice:overturn", self.judgement), {"verdict": "wrong"}

    def next(self):
        return to("practice:next", self.session), {}

    def finish(self):
        return to("practice:finish", self.session), {}

    def hand_in(self):
        return to("practice:hand_in", self.paper), {"1": "dog"}

    def draft(self):
        return to("practice:keep_drafts", self.paper), {"1": "dgo"}

    def scheduler(self):
        return to("library:scheduler", self.deck), {"scheduler": "fsrs", "retention": 90, **BOXES}

    def deck_settings(self):
        fields = {"name": "German", "front_language": "nl", "asks": "both", "ask_by": "typed"}
        return to("library:deck_settings", self.deck), fields

    def delete_item(self):
        return to("library:item_action", self.item), {"action": "delete"}

    def delete_deck(self):
        return to("library:delete_deck", self.deck), {}

    def edit(self):
        return to("library:item", self.item), {"front": "der Hund", "back": "dog"}

    def move(self):
        return to("library:item_action", self.item), {"action": "move", "target": self.other.uuid}

    def set_due(self):
        return to("library:item_action", self.item), {"action": "due", "first_day": "2099-01-01"}

    def replace(self):
        return f"{reverse('library:replace')}?find=dog&replacement=hound", {}

    def merge(self):
        kept = self.deck.items.exclude(pk=self.item.pk).get()
        return reverse("library:merge"), {"keep": kept.uuid, "merge": self.item.uuid}

    def suspend(self):
        return to("library:card_suspend", self.exercise.card), {"on": 1, "at": timezone.now()}

    def bury(self):
        return to("library:card_bury", self.exercise.card), {"on": 1}

    def flag(self):
        return to("library:card_flag", self.exercise.card), {"flag": 3}

    def exam(self):
        day = self.learner.study_date(timezone.now())
        return to("leitner:deck_exam", self.deck), {"date": day, "daily_limit": 9}

    def save_search(self):
        return reverse("search:new"), {"name": "Due", "query": "is:due"}

    def import_list(self):
        client, text = self.clients[0], "Hund\tdog\nMaus\tmouse\nKuh\tcow\n"
        preview = client.post(f"/import/?deck={self.deck.uuid}", {"text": text}).url
        form = client.get(preview).context["form"]
        return preview, {each.name: each.value() for each in form if each.value()} | {"start": ""}

    def restore(self):
        return to("library:restore", self.entry), {}

    def empty_bin(self):
        return to("library:empty_bin", self.entry), {}


def to(name, row):
    return reverse(name, args=[row.uuid])


def is_a_write(sql):
    return bool((written := WRITE.match(sql)) and written[1] in learners_tables())


def race(scene, first, second, *, held_before_lock, pool):
    """Both replies. Either would raise what its view raised."""
    requests, started = [getattr(scene, name)() for name in (first, second)], []

    def start_second():
        started.append(pool.submit(scene.clients[1].post, *requests[1]))
        wait(started, None if held_before_lock else SECONDS_TO_REACH_THE_LOCK)

    def take_turn():
        if current_thread() is main_thread() and held_before_lock and not started:
            start_second()
        return writers_turn()

    def hold(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if not started and is_a_write(sql):
            assert not held_before_lock, f"{first} wrote before it took the lock."
            start_second()
        return result

    with patch("apps.accounts.locking.writers_turn", take_turn), connection.execute_wrapper(hold):
        reply = scene.clients[0].post(*requests[0])
    assert started, f"{first} wrote nothing."
    return reply, started[0].result()


@pytest.fixture
def pool():
    with ThreadPoolExecutor(1) as pool:
        yield pool
        pool.submit(lambda: connection.close()).result()


@pytest.fixture
def new_scene():
    """Each kind of scene is built once, and put back as it was for every race."""
    build = cache(Scene)

    def put_back(*, answered):
        scene = build(answered=answered)
        scene.snapshot.restore()
        return scene

    return put_back


@pytest.mark.parametrize("first", [*STUDY, *LIBRARY])
def test_two_actions_at_once_end_as_one_after_the_other_would(first, new_scene, pool):
    rivals = [*LIBRARY, "finish", first] if first in STUDY else [*STUDY, *LIBRARY]
    for second in dict.fromkeys(rivals):
        for held_before_lock in (True, False):
            pair = {first, second}
            scene = new_scene(answered=bool({"undo", "overturn", "next"} & pair))
            replies = race(scene, first, second, held_before_lock=held_before_lock, pool=pool)
            told = f"{first} against {second}"
            assert {reply.status_code for reply in replies} <= {200, 204, 302, 404}, told
            given = sum(name in ("answer", "miss") for name in (first, second))
            if given:
                reviews = Card.with_bin.get(pk=scene.exercise.card_id).reviews
                attempts = Attempt.objects.filter(exercise__session=scene.session).count()
                assert (reviews, attempts) == (given, given), told
            if "delete_item" in pair:
                assert Item.with_bin.get(pk=scene.item.pk).bin_entry, told
            assert list(all_differences()) == [], told


@pytest.mark.parametrize("action", ON_A_CARD)
def test_a_change_to_a_card_outlasts_whatever_runs_beside_it(action, new_scene, pool):
    expected = {"suspend": (True, False, 0), "bury": (False, True, 0), "flag": (False, False, 3)}
    for rival in ("answer", "scheduler", "delete_item"):
        for pair, held_before_lock in product([(action, rival), (rival, action)], (True, False)):
            scene = new_scene(answered=False)
            replies = race(scene, *pair, held_before_lock=held_before_lock, pool=pool)
            card = Card.with_bin.get(pk=scene.exercise.card_id)
            marks = (card.status == "suspended", bool(card.buried_until), card.flag)
            assert (replies[pair.index(action)].status_code, marks) == (204, expected[action]), pair
            assert list(all_differences()) == [], pair


@pytest.mark.parametrize("rival", ["hand_in", "draft", "delete_item", "delete_deck"])
def test_a_practice_test_is_marked_once_whatever_runs_beside_it(rival, new_scene, pool):
    for pair, held_before_lock in product([("hand_in", rival), (rival, "hand_in")], (True, False)):
        scene = new_scene(answered=False)
        scene.paper = set_test(scene.clients[0], these={"ticked": scene.item.uuid})
        replies = race(scene, *pair, held_before_lock=held_before_lock, pool=pool)
        assert replies[pair.index("hand_in")].status_code == 302, pair
        reviews = Card.with_bin.get(pk=scene.exercise.card_id).reviews
        assert reviews == 1 or (reviews == 0 and rival.startswith("delete")), pair
        assert list(all_differences()) == [], pair


@pytest.mark.parametrize("rival", ["exam", "delete_item", "delete_deck"])
def test_an_exam_is_set_once_whatever_runs_beside_it(rival, new_scene, pool):
    for held_before_lock in (True, False):
        scene = new_scene(answered=False)
        replies = race(scene, "exam", rival, held_before_lock=held_before_lock, pool=pool)
        is_too_late = rival == "delete_deck" and held_before_lock
        assert replies[0].status_code == (404 if is_too_late else 302)
        assert scene.learner.exams.count() == (0 if is_too_late else 1)


def test_the_loser_gets_a_plain_sentence(pool):
    scene = Scene(answered=False)
    reply, _ = race(scene, "edit", "delete_item", held_before_lock=True, pool=pool)
    assert (reply.status_code, "Look in the bin" in reply.text) == (404, True)
    scene = Scene(answered=False)
    reply, _ = race(scene, "import_list", "delete_deck", held_before_lock=True, pool=pool)
    assert "deck that you chose has been deleted" in scene.clients[0].get(reply.url).text


def test_one_transaction_cannot_lock_two_learners(learner, other_learner):
    with learner_lock(learner.pk), pytest.raises(RuntimeError), learner_lock(other_learner.pk):
        pass


@pytest.mark.parametrize("held_before_lock", [True, False])
def test_a_search_that_is_saved_twice_at_once_is_kept_once(held_before_lock, new_scene, pool):
    scene = new_scene(answered=False)
    race(scene, "save_search", "save_search", held_before_lock=held_before_lock, pool=pool)
    assert scene.learner.saved_searches.count() == 1


@pytest.mark.parametrize("tool", ["set_due", "replace", "merge"])
def test_a_tool_of_the_list_loses_no_answer(tool, new_scene, pool):
    for rival, held_before_lock in product(["miss", "delete_item", tool], (True, False)):
        for pair in dict.fromkeys([(tool, rival), (rival, tool)]):
            scene = new_scene(answered=False)
            replies = race(scene, *pair, held_before_lock=held_before_lock, pool=pool)
            assert {reply.status_code for reply in replies} <= {200, 302, 404}, pair
            if rival == "miss":
                assert sum(card.misses for card in scene.learner.cards.all()) == 1, pair
            assert list(all_differences()) == [], pair
