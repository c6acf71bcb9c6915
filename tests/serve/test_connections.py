from threading import Thread

import pytest
from django.db import connection, connections

from mnemo.serving.connections import close_with_thread


@pytest.mark.django_db(transaction=True)
def test_a_thread_keeps_its_connection_between_requests_and_closes_it_as_it_ends():
    seen = []

    def serve_two_requests():
        for _ in range(2):
            close_with_thread()
            connection.ensure_connection()
            seen.append((connections["default"], connection.connection))

    thread = Thread(target=serve_two_requests)
    thread.start()
    thread.join()
    assert seen[0] == seen[1]
    assert seen[0][0].connection is None
