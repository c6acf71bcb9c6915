import os
import time

from django_q.tasks import async_task

from mnemo.serving.cluster import QueueWatch
from mnemo.serving.heartbeat import Heartbeat
from mnemo.serving.service import Service
from tests.serve.processes import eventually, living
from tests.worker import run_jobs

HANG = """
import os, pathlib, time
pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
time.sleep(600)
"""


def test_the_queue_is_stuck_while_the_same_job_stays_at_its_front(db):
    watch = QueueWatch()
    assert [watch.is_moving(), watch.is_moving()] == [True, True]
    async_task("math.floor", 1.5)
    assert [watch.is_moving(), watch.is_moving()] == [True, False]
    run_jobs()
    assert watch.is_moving()


def test_a_heartbeat_stops_when_its_file_goes_untouched(tmp_path, monkeypatch):
    heartbeat = Heartbeat(tmp_path / "pulse", patience=45)
    start = time.monotonic()

    def has_stopped_after(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: start + seconds)
        return heartbeat.has_stopped()

    os.utime(heartbeat.path, (0, 0))
    assert [has_stopped_after(seconds) for seconds in (40, 80, 90)] == [False, False, True]


def test_a_service_with_no_heartbeat_left_is_replaced(tmp_path, monkeypatch):
    (tmp_path / "hang.py").write_text(HANG)
    monkeypatch.syspath_prepend(tmp_path)
    service = Service("worker", ["hang"], Heartbeat(tmp_path / "pulse", patience=0))

    def started():
        return {int(path.stem) for path in tmp_path.glob("*.pid")}

    service.start()
    try:
        first = eventually(started)
        service.revive()
        second = eventually(lambda: started() - first)
        assert started() & living().keys() == second
    finally:
        service.ask_to_stop()
        service.wait()
