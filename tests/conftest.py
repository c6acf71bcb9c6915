from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.apps import apps
from django.db.migrations import RunPython
from django.db.migrations.loader import MigrationLoader
from django_q.models import Schedule
from hypothesis import settings

from apps.accounts.models import Learner

pytest_plugins = ["tests.databases", "tests.economy", "tests.material.site", "tests.scripted_model"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real files that lies beside a checkout, where there is one."""
    if not SHARED_DATA.is_dir():
        pytest.skip("../shared/data is absent")
    return SHARED_DATA


@pytest.fixture
def now(time_machine):
    """Noon on Monday 2 March 2026, with the clock stopped there."""
    moment = datetime(2026, 3, 2, 12, tzinfo=UTC)
    time_machine.move_to(moment, tick=False)
    return moment


@pytest.fixture
def learner(db):
    return Learner.objects.create_user("learner@example.com", "correct horse battery")


@pytest.fixture
def other_learner(db):
    return Learner.objects.create_user("other@example.com", "correct horse battery")


@pytest.fixture
def learner_client(client, learner):
    client.force_login(learner)
    return client


@pytest.fixture
def schedules(db):
    """The jobs that our migrations schedule. Any earlier test that commits has flushed them."""
    Schedule.objects.all().delete()
    for migration in MigrationLoader(None).disk_migrations.values():
        for operation in migration.operations:
            code = operation.code if isinstance(operation, RunPython) else None
            if getattr(code, "__name__", "") == "schedule":
                operation.code(apps, None)
