import subprocess
import sys
from threading import Thread

import pytest
from django.db import connection, connections

from mnemo import ROOT
from mnemo.serving.connections import close_ended_threads_connections

# Like granian's, these threads are not Python's own.
THREADS_STARTED_IN_C = """
import ctypes, sys
from django.conf import settings
database = {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1]}
settings.configure(DATABASES={"default": database})
from django.db import connection
from mnemo.serving.connections import close_ended_threads_connections

@ctypes.CFUNCTYPE(None, ctypes.c_void_p)
def serve(_):
    close_ended_threads_connections()
    connection.ensure_connection()
    print("served")

libc, thread = ctypes.CDLL(None), ctypes.c_void_p()
for _ in range(3):
    libc.pthread_create(ctypes.byref(thread), None, serve, None)
    libc.pthread_join(thread, None)
"""


@pytest.mark.django_db(transaction=True)
def test_a_thread_keeps_its_connection_and_the_next_thread_closes_it():
    seen = []

    def serve_two_requests():
        for _ in range(2):
            close_ended_threads_connections()
            connection.ensure_connection()
            seen.append((connections["default"], connection.connection))

    for _ in range(2):
        thread = Thread(target=serve_two_requests)
        thread.start()
        thread.join()
    assert seen[0] == seen[1] != seen[2]
    assert seen[0][0].connection is None
    seen[2][0].inc_thread_sharing()
    seen[2][0].close()


def test_a_thread_that_ends_does_not_crash_its_process(tmp_path):
    command = [sys.executable, "-c", THREADS_STARTED_IN_C, tmp_path / "database"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["served"] * 3, "")
