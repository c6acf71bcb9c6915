"""The Procfile's commands on PostgreSQL, with each platform's variables and proxy headers."""

import json
import os
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from mnemo import ROOT
from tests.serve.processes import descendants, eventually
from tests.serve.visitor import Visitor

pytestmark = [
    pytest.mark.any_database,
    pytest.mark.skipif(
        not os.environ["DATABASE_URL"].startswith("postgres"), reason="needs .ci/with-postgres"
    ),
]

PROCFILE = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
ADMIN = {"MNEMO_ADMIN_PASSWORD": "the operator's own phrase"}
HEROKU = {"DYNO": "web.1", "SECRET_KEY": "0123456789abcdef" * 4, **ADMIN}
RAILWAY = {
    "RAILWAY_ENVIRONMENT_NAME": "production",
    "RAILWAY_PUBLIC_DOMAIN": "mnemo.up.railway.app",
    **ADMIN,
}


def proxied(host, **headers):
    return {"Host": host, "Origin": f"https://{host}", "X-Forwarded-Proto": "https", **headers}


HEROKU_HEADERS = proxied("mnemo.herokuapp.com", **{"X-Forwarded-For": "198.51.100.7, 192.0.2.1"})
RAILWAY_HEADERS = proxied("mnemo.up.railway.app", **{"X-Real-IP": "192.0.2.1"})


def arguments_of(process):
    python, script, *arguments = shlex.split(PROCFILE[process])
    assert (python, script) == ("python", "manage.py")
    return arguments


def start_web(mnemo, **environment):
    # The last --host wins, which keeps a test's server off the network.
    return mnemo.serve([*arguments_of("web"), "--host", "127.0.0.1"], **environment)


def query(mnemo, sql):
    with psycopg.connect(mnemo.environment["DATABASE_URL"]) as connection:
        return connection.execute(sql).fetchall()


def shell(mnemo, script):
    status, output, errors = mnemo.run("shell", "--no-imports", "-c", script)
    assert status == 0, errors
    return output


def seat(mnemo, server, count, headers):
    seats = []
    script = f"from tests.serve.classroom import seat; seat({count})"
    for cookie, answer_path in json.loads(shell(mnemo, script)):
        visitor = Visitor(headers)
        visitor.cookies["sessionid"] = cookie
        visitor.send(server, "/settings/")
        seats.append((visitor, answer_path))
    return seats


def megabytes(server):
    """Proportional set size, which counts a page that forked processes share once."""
    family = [server.process.pid, *descendants(server.process.pid)]
    reports = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family]
    return sum(int(re.search(r"^Pss: +(\d+)", text, re.MULTILINE)[1]) for text in reports) // 1024


@pytest.mark.parametrize(
    ("environment", "headers"),
    [(HEROKU, HEROKU_HEADERS), (RAILWAY, RAILWAY_HEADERS)],
    ids=["Heroku", "Railway"],
)
def test_an_operator_deploys_and_signs_up(mnemo, environment, headers):
    mnemo.environment |= environment
    if environment is HEROKU:  # Railway has no release step.
        assert mnemo.run(*arguments_of("release"))[0] == 0
    server = start_web(mnemo)
    assert mnemo.run("check", "--deploy", "--fail-level", "WARNING")[0] == 0
    assert Visitor({"Host": "healthcheck.railway.app"}).send(server, "/healthz").status == 200
    plain = Visitor(headers | {"X-Forwarded-Proto": "http"}).send(server, "/login/")
    assert plain.headers["Location"] == f"https://{headers['Host']}/login/"

    ana = Visitor(headers)
    proof = {"admin_password": ADMIN["MNEMO_ADMIN_PASSWORD"]}
    assert ana.sign_up(server, "ana@example.com", **proof).headers["Location"] == "/"
    assert ana.cookies["sessionid"]["secure"]
    assert ana.send(server, "/static/css/mnemo.css").status == 200
    ana.send(server, "/console/unlock/", {"password": ADMIN["MNEMO_ADMIN_PASSWORD"]})
    eventually(lambda: "1 running" in ana.send(server, "/console/").text)

    stranger = Visitor(headers)
    stranger.send(server, "/login/")
    assert stranger.sign_up(server, "stranger@example.com").status == 403
    stranger.send(server, "/login/", {"username": "ana@example.com", "password": "wrong"})
    assert query(mnemo, "SELECT host(ip_address) FROM axes_accessattempt") == [("192.0.2.1",)]

    server.process.terminate()
    server.process.wait()
    redeployed = start_web(mnemo, MNEMO_DATA_DIR=str(mnemo.folder / "new disk"))
    assert "ana@example.com" in ana.send(redeployed, "/settings/").text


@pytest.mark.skipif(not Path("/proc/self/smaps_rollup").exists(), reason="needs Linux")
def test_a_class_of_two_hundred_fits_the_smallest_plan(mnemo, model):
    model.always(lambda request: {"echo": request.data["word"]})
    mnemo.environment |= HEROKU | {"OPENAI_BASE_URL": model.url}
    server = start_web(mnemo)
    seats = seat(mnemo, server, 200, HEROKU_HEADERS)

    # Both workers load the model's client, which is the largest thing that they keep.
    operator = seats[0][0]
    operator.send(server, "/console/unlock/", {"password": ADMIN["MNEMO_ADMIN_PASSWORD"]})
    for visit in range(6):  # The same form from the same visit would act once.
        operator.send(server, "/console/model/test/", {"page_visit": visit})
    eventually(lambda: len(model.requests) == 6)

    def study(visitor, answer_path):
        answered = visitor.send(server, answer_path, {"rating": 3})
        return answered.status < 400 and visitor.send(server, "/").status == 200

    with ThreadPoolExecutor(200) as pool:
        assert list(pool.map(study, *zip(*seats, strict=True))) == [True] * 200
    assert query(mnemo, "SELECT count(*) FROM memory_reviewevent") == [(200,)]

    [(connections,)] = query(
        mnemo,
        "SELECT count(*) - 1 FROM pg_stat_activity"
        " WHERE datname = current_database() AND backend_type = 'client backend'",
    )
    print(f"{megabytes(server)} MB, {connections} connections")
    assert connections <= 13
    assert megabytes(server) < 512


def test_two_instances_on_one_database_double_nothing(mnemo):
    mnemo.environment |= RAILWAY
    with ThreadPoolExecutor(2) as pool:  # Both find the database empty, and share no disk.
        servers = list(pool.map(lambda name: start_web(mnemo, MNEMO_DATA_DIR=name), ["a", "b"]))
    seats = seat(mnemo, servers[0], 10, RAILWAY_HEADERS)
    eventually(lambda: query(mnemo, "SELECT count(*) FROM admin_console_worker") == [(2,)])

    def at_both(visitor, path, fields=None):
        with ThreadPoolExecutor(4) as pool:
            responses = pool.map(lambda server: visitor.send(server, path, fields), servers * 2)
        assert all(response.status < 400 for response in responses)

    query(mnemo, "DELETE FROM board_activity RETURNING 1")
    for visitor, answer_path in seats:
        at_both(visitor, "/")
        at_both(visitor, answer_path, {"rating": 3})
    assert query(mnemo, "SELECT count(*) FROM board_activity WHERE type = 'review'") == [(10,)]
    assert query(mnemo, "SELECT count(*) FROM memory_reviewevent") == [(10,)]

    # Making a folder a second time fails, and a failure would be kept.
    shell(
        mnemo,
        "from django_q.tasks import async_task, schedule\n"
        "for n in range(50): async_task('os.mkdir', f'job-{n}')\n"
        "for n in range(10): schedule('os.mkdir', f'job-scheduled-{n}')",
    )
    eventually(lambda: len(list(mnemo.folder.glob("job-*"))) == 60)
    eventually(lambda: query(mnemo, "SELECT count(*) FROM django_q_ormq") == [(0,)])
    assert query(mnemo, "SELECT func, result FROM django_q_task") == []
    assert mnemo.run("verify")[0] == 0
