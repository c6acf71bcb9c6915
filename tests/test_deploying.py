"""The deploy buttons, and `make railway` against a stand-in for Railway's command line."""

import os
import shutil
import subprocess
import sys

import pytest

from mnemo import ROOT

PAGES = ["README.md", "docs/deploying.md"]
RAILWAY = """#!/bin/sh
echo "$*" >> "$LOG"
case "$1 $2" in
  "whoami " | "status ") test -n "$VARIABLES" ;;
  "variable list") echo "$VARIABLES" ;;
  "variable set") echo "given $(cat)" >> "$LOG" ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "docs").mkdir()
    for name in [*PAGES, "pyproject.toml"]:
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def write_buttons(checkout, addresses=None):
    if addresses:
        (checkout / "pyproject.toml").write_text(f"[project.urls]\n{addresses}")
    command = [sys.executable, ROOT / ".ci/buttons.py"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True).stderr


def test_the_buttons_are_as_the_addresses_say(checkout):
    assert write_buttons(checkout) == ""
    for page in PAGES:
        assert (checkout / page).read_text() == (ROOT / page).read_text(), "Run `make buttons`."


def test_each_address_makes_its_button_and_replaces_the_last(checkout):
    write_buttons(checkout, 'Railway = "https://railway.com/new/template/aB3-x"')
    assert "(https://railway.com/new/template/aB3-x)" in (checkout / "README.md").read_text()
    write_buttons(checkout, 'Repository = "https://github.com/ana/mnemo/"')
    for page in PAGES:
        text = (checkout / page).read_text()
        assert text.count("heroku.com/deploy?template=https://github.com/ana/mnemo)") == 1
        assert "railway.com/button.svg" not in text


@pytest.mark.parametrize(
    "address",
    ["git@github.com:ana/mnemo", "https://github.com/ana/a.git", "https://github.com/OWNER/NAME"],
)
def test_an_address_that_would_make_a_dead_button_is_refused(checkout, address):
    assert write_buttons(checkout, f'Repository = "{address}"') == (
        "Repository must be your own address, in the form https://github.com/OWNER/NAME.\n"
    )


def deploy(folder, *, variables, typed):
    for name, script in {"railway": RAILWAY, "npm": "#!/bin/sh\n"}.items():
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
    log = folder / "log"
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "LOG": log, "VARIABLES": variables}
    subprocess.run([ROOT / ".railway/deploy"], env=environment, input=typed, text=True, check=True)
    return log.read_text().splitlines()


def test_a_first_deployment_has_its_password_before_it_starts(tmp_path):
    assert deploy(tmp_path, variables="", typed="\na long $phrase\n") == [
        *("whoami", "login", "status", "init --name mnemo", "config apply"),
        "variable list --service mnemo --kv",
        "variable set MNEMO_ADMIN_PASSWORD --stdin --service mnemo --skip-deploys",
        "given a long $phrase",
        "up --service mnemo --ci",
        "domain --service mnemo",
    ]


def test_a_later_one_keeps_the_project_and_the_password(tmp_path):
    commands = deploy(tmp_path, variables="MNEMO_ADMIN_PASSWORD=set", typed="")
    assert [command.split()[0] for command in commands] == [
        *("whoami", "status", "config", "variable", "up", "domain")
    ]
