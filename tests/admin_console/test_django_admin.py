"""Walks every model of ours through Django admin."""

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.accounts.models import Learner, Tally
from apps.accounts.sign_ups import choose_sign_ups
from apps.admin_console.models import Action
from apps.admin_console.operations import record_beat
from apps.lessons.models.templates import ExerciseTemplate
from tests.world import own_models, populate

LOGS = ["llm.GenerationRun", "memory.ReviewEvent", "content.SourceRevision", "admin_console.Action"]


@pytest.fixture
def operator(client, learner, now):
    populate(learner)
    # These belong to no learner.
    choose_sign_ups(is_open=False, now=now)
    record_beat(name="here", now=now)
    Tally.objects.create(key="key", ends_at=now)
    ExerciseTemplate.objects.create(template_id="own", definition={}, enabled=False)
    Action.objects.create(at=now, actor=learner, kind="unlock")
    client.force_login(Learner.objects.create_superuser("operator@example.com"))
    return client


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def test_every_model_is_registered():
    assert [model for model in own_models() if not admin.site.is_registered(model)] == []


def test_every_list_search_filter_and_row_opens(operator):
    for model in own_models():
        rows = url(model, "changelist")
        listed = operator.get(rows).context["cl"]
        filters = [c["query_string"] for f in listed.filter_specs for c in f.choices(listed)]
        for query in ["?q=learner@example.com", "?q=7", "?q=%27%22%25", *filters]:
            assert operator.get(rows + query).status_code == 200, (model, query)
        assert listed.result_list, f"No tests/<app>/world.py makes a {model.__name__}."
        assert operator.get(url(model, "change", listed.result_list[0].pk)).status_code == 200


def test_no_page_reads_or_counts_a_whole_table(operator):
    for model in own_models():
        if model is ExerciseTemplate:
            continue  # Typed in by the operator, so there are never many.
        for page in (url(model, "changelist"), url(model, "change", model.objects.first().pk)):
            with CaptureQueriesContext(connection) as queries:
                operator.get(page)
            unbounded = [
                sql
                for sql in (query["sql"] for query in queries)
                if sql.startswith("SELECT") and " WHERE " not in sql and " LIMIT " not in sql
            ]
            # A list is read whole once the capped count has shown that it fits on a page.
            whole_reads = [sql for sql in unbounded if 'FROM "auth_group"' not in sql]
            assert len(whole_reads) <= (1 if page == url(model, "changelist") else 0), whole_reads


def test_logs_and_source_revisions_are_read_only(operator):
    logs = [model for model in own_models() if model._meta.label in LOGS]
    assert len(logs) == len(LOGS)
    for model in logs:
        pk = model.objects.first().pk
        pages = [url(model, "add"), url(model, "change", pk), url(model, "delete", pk)]
        assert [operator.post(page).status_code for page in pages] == [403, 403, 403], model
