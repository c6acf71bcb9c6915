import json
import os
import subprocess
import sys

from mnemo import ROOT


def report_of(module, folder):
    """Runs the module's `main` on a database of its own, and reads the JSON that it prints last."""
    environment = os.environ | {
        "MNEMO_DATA_DIR": str(folder),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "mnemo.settings",
    }
    script = f"from {module} import main; main()"
    command = [sys.executable, ROOT / "manage.py", "shell", "-c", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.splitlines()[-1])
