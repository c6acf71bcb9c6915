"""Programs retry, and the first try may still be at work."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from apps.memory.verification import all_differences
from tests.api.programs import Miner, Script, note
from tests.factories import card_of, make_deck

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(send, senders):
    start = Barrier(len(senders))

    def run(sender):
        try:
            start.wait()
            return send(sender)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(senders)) as pool:
        return list(pool.map(run, senders))


def test_requests_that_arrive_together_act_once(learner):
    deck, scripts = make_deck(learner), [Script(learner) for _ in range(3)]
    card = card_of(learner, "Hund")
    answer = {"id": uuid4(), "card": card.uuid, "answered_at": timezone.now().isoformat()}

    def statuses(path, body):
        return sorted(at_once(lambda each: each.send("POST", path, body).status_code, scripts))

    assert statuses("answers", answer | {"rating": 3}) == [200, 200, 201]
    assert statuses("items", {"deck": deck.uuid, "front": "a", "back": "b"}) == [200, 200, 201]
    assert statuses("decks", {"name": "French"}) == [201, 422, 422]
    miners = [Miner(learner) for _ in range(3)]
    assert at_once(lambda each: each("addNotes", notes=[note()]), miners).count([None]) == 2
    assert (card_of(learner, "Hund").reviews, list(all_differences())) == (1, [])
