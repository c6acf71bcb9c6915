import os
import re
import signal
import socket
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

import pytest

from tests.serve.processes import descendants, eventually, living, processes_of


def visitor():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def status(url, **headers):
    try:
        return visitor().open(Request(url, headers=headers)).status
    except HTTPError as error:
        return error.code
    except (URLError, ConnectionError):
        return None


def expect_a_job_to_run(mnemo):
    proof = mnemo.folder / uuid4().hex
    script = f"from django_q.tasks import async_task; async_task('os.mkdir', '{proof}')"
    assert mnemo.run("shell", "--no-imports", "-c", script) == (0, "", "")
    eventually(proof.exists)


@pytest.mark.any_database
def test_a_new_installation_logs_a_learner_in_and_keeps_them_so_across_a_restart(mnemo):
    mnemo.takes_short_cuts = False
    server = mnemo.serve()
    _, created, _ = mnemo.run("adduser", "ana@example.com")
    ana = visitor()
    form = ana.open(f"{server.url}/login/").read().decode()
    fields = {
        "csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1],
        "username": "ana@example.com",
        "password": created.split()[-1],
        "next": "/settings/",
    }
    assert "Log out" in ana.open(f"{server.url}/login/", urlencode(fields).encode()).read().decode()
    styles = re.search(r"/static/\w{12}/css/mnemo.css", form)[0]
    sent = ana.open(Request(server.url + styles, headers={"Accept-Encoding": "gzip"})).headers
    assert (sent["Content-Encoding"], "immutable" in sent["Cache-Control"]) == ("gzip", True)
    assert status(f"{server.url}/healthz", Host="example.org") == 400

    server.process.terminate()
    server.process.wait()
    server = mnemo.serve(PORT=str(urlsplit(server.url).port), ALLOWED_HOSTS="example.org")
    assert "ana@example.com" in ana.open(f"{server.url}/settings/").read().decode()
    assert status(f"{server.url}/healthz", Host="example.org") == 200


@pytest.mark.parametrize(
    ("number", "exit_status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]
)
def test_no_process_outlives_the_supervisor(mnemo, number, exit_status):
    server = mnemo.serve()
    expect_a_job_to_run(mnemo)
    family = descendants(server.process.pid)

    os.killpg(server.process.pid, number)  # To the group, as a terminal sends Ctrl-C.

    assert server.process.wait(timeout=60) == exit_status
    eventually(lambda: not family.keys() & living().keys())
    assert server.log.read_text() == f"Mnemo is running at {server.url}/ (press Ctrl-C to stop)\n"


def test_killed_workers_and_a_killed_web_server_come_back(mnemo):
    server = mnemo.serve()
    expect_a_job_to_run(mnemo)
    _keeper, _cluster, first, second, *_ = processes_of(server.process.pid, "worker")
    *_, web = processes_of(server.process.pid, "web")

    for pid in (first, second, web):
        os.kill(pid, signal.SIGKILL)

    eventually(lambda: "The worker has stopped; starting it again." in server.log.read_text())
    expect_a_job_to_run(mnemo)
    eventually(lambda: status(f"{server.url}/healthz") == 200)


def test_one_killed_web_process_is_replaced_and_the_other_serves_on(mnemo):
    server = mnemo.serve()

    def all_four(without=None):
        """The keeper, the server and its two processes."""
        found = processes_of(server.process.pid, "web")
        return len(found) == 4 and without not in found and found

    *others, killed = eventually(all_four)
    os.kill(killed, signal.SIGKILL)

    assert set(others) < set(eventually(lambda: all_four(without=killed)))
    eventually(lambda: status(f"{server.url}/healthz") == 200)


def test_a_taken_port_is_one_sentence(mnemo):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other_program:
        port = other_program.getsockname()[1]
        result = mnemo.run("serve", "--port", str(port))
    assert result == (1, "", f"Port {port} is already in use; choose another with --port.\n")
