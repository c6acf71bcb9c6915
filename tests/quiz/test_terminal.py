import json
import os
import shutil
import subprocess
import sys

from mnemo import ROOT

EMAIL = "learner@example.com"


def test_a_quiz_carries_on_in_a_new_process(tmp_path, migrated_sqlite):
    shutil.copy(migrated_sqlite, tmp_path)

    def mnemo(*arguments, lines):
        done = subprocess.run(
            [sys.executable, "manage.py", *arguments],
            input="\n".join(lines),
            cwd=ROOT,
            env=os.environ
            | {"MNEMO_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "LC_ALL": "C"}
            | {"DJANGO_SETTINGS_MODULE": "mnemo.settings"},
            capture_output=True,
            encoding="utf-8",
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    mnemo("adduser", EMAIL, "--password-stdin", lines=["correct horse battery"])
    setting_up = ["study create Äpfel en de", "study add apple = Apfel", "study add dog = Hund"]
    first = mnemo("study", "--user", EMAIL, lines=[*setting_up, "", "study quiz", "Apfel"])
    second = mnemo("study", "--user", EMAIL, lines=["Katze", "I was right", "study export"])

    assert first[-2:] == ["[1] apple = ???", "✓ Correct! Next: [2] dog = ???"]
    assert second[:2] == ["✗ Wrong! Answer: Hund", "Quiz complete! Score: 1/2"]
    assert second[3] == "✓ Counted as right. Score: 2/2"
    export = json.loads(second[-1])
    levels = [entry["progress"]["forward"]["state"]["level"] for entry in export["entries"]]
    assert (export["name"], levels) == ("Äpfel", [1, 1])
