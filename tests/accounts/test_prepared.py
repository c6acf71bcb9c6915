from weakref import WeakKeyDictionary

import pytest
from django.db import connection

from apps.accounts import prepared
from apps.accounts.models import Learner
from tests.full_disk import only_postgresql

pytestmark = only_postgresql


def times_prepared(**lookup):
    for _ in range(prepared.RUNS_BEFORE_PREPARING + 1):
        assert not Learner.objects.filter(**lookup).exists()
    with connection.cursor() as cursor:
        query = "SELECT COUNT(*) FROM pg_prepared_statements WHERE statement LIKE %s"
        cursor.execute(query, [f'%WHERE "accounts_learner"."{next(iter(lookup))}"%'])
        return cursor.fetchone()[0]


def test_only_statements_in_the_block_are_prepared_even_if_it_fails(learner):
    with pytest.raises(LookupError), prepared.prepared_statements():  # noqa: PT012
        assert times_prepared(time_zone="Mars") == 1
        raise LookupError
    assert times_prepared(display_name="Nobody") == 0
    assert Learner.objects.filter(pk__in=range(learner.pk, learner.pk + 70_000)).count() == 1


def test_nothing_is_prepared_behind_a_pooler(learner, monkeypatch):
    monkeypatch.setattr(prepared, "_direct", WeakKeyDictionary())
    monkeypatch.setattr("psycopg.ConnectionInfo.backend_pid", 1)
    with prepared.prepared_statements():
        assert times_prepared(native_language="xx") == 0
