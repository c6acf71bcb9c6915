"""Fails any request or job, in any test, that writes a learner's data without their lock."""

import re
from contextlib import contextmanager
from functools import cache

from django.apps import apps
from django.db import connection

from apps.accounts.erasure.rows import rows_in
from apps.accounts.locking import locked_learner_id

WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"')
# The learner's own row is the lock. The others are the operator's records.
UNGUARDED_APPS = {"accounts", "admin", "admin_console"}
UNGUARDED_WRITES = (
    # A run need have no learner, and the purge blanks everyone's old ones at once.
    'UPDATE "llm_generationrun"',
    # A token's last use is noted by requests that only read.
    'UPDATE "api_token" SET "last_used_at"',
    # An import that holds the lock is cancelled without it.
    'UPDATE "jobs_job" SET "status" = %s, "changed_at" = %s, "beat_at" = %s WHERE',
)


@cache
def learners_tables():
    return {
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in UNGUARDED_APPS and rows_in(model, 0)
    }


def check(execute, sql, params, many, context):
    written = WRITE.match(sql)
    if written and written[1] in learners_tables() and not sql.startswith(UNGUARDED_WRITES):
        assert locked_learner_id(), f"Written without the learner's lock: {sql[:200]}"
    return execute(sql, params, many, context)


@contextmanager
def watching():
    with connection.execute_wrapper(check):
        yield


def middleware(get_response):
    return watching()(get_response)
