import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from apps.memory.models import Card
from apps.memory.verification import differences
from tests.portability.anki.in_anki import Anki
from tests.portability.anki.trading import Trading


@pytest.fixture
def run_import(learner):
    """Imports a file as `mnemo import` does, and checks every card against its log afterwards."""

    def run(path, *flags, user=learner):
        out = StringIO()
        call_command(
            "import", path, "--json", *flags, user=user.email, stdout=out, stderr=StringIO()
        )
        assert list(differences(Card.objects.all())) == []
        return json.loads(out.getvalue())

    return run


@pytest.fixture
def new_anki(tmp_path):
    opened = []

    def make():
        opened.append(Anki(tmp_path / f"anki-{len(opened)}"))
        return opened[-1]

    yield make
    for each in opened:
        each.col.close()


@pytest.fixture
def anki(new_anki):
    return new_anki()


@pytest.fixture
def export(learner, tmp_path):
    def run(*flags):
        path = tmp_path / "out.apkg"
        call_command("export", "--format=apkg", f"--output={path}", *flags, user=learner.email)
        return path

    return run


@pytest.fixture
def trading(learner, anki, time_machine):
    return Trading(learner, anki, time_machine)


@pytest.fixture
def today(learner):
    """By the real clock, which Anki's library reads for itself, in this machine's time zone."""
    return learner.study_day(timezone.now())


@pytest.fixture
def ago():
    start = timezone.now()
    return lambda days: int((start - timedelta(days=days)).timestamp() * 1000)
