"""Schemathesis sends what the OpenAPI description allows, and what it forbids."""

import os
from dataclasses import replace
from random import Random

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode

from apps.api import access
from apps.lessons.creation.queries import lessons_of
from tests.api.programs import secret_for
from tests.routes import all_ids
from tests.world import populate

# For a longer run: API_EXAMPLES=500 API_SEED=2 pytest tests/api/test_description.py
EXAMPLES = int(os.environ.get("API_EXAMPLES", 8))
SEED = int(os.environ.get("API_SEED", 1))
MODELS = {"deck": "deck", "item": "item", "card": "card", "attempt": "attempt", "digest": "media"}
CONFIG = {
    "generation": {"with-security-parameters": False},
    "checks": {
        # A description cannot say that a deck's name is taken, or that a search has a mistake.
        "positive_data_acceptance": {"enabled": False},
        "negative_data_rejection": {"expected-statuses": ["4xx"]},
        "ignored_auth": {"enabled": False},  # tests/test_ownership.py tries every route.
    },
}


@pytest.fixture
def schema(learner, now, monkeypatch):
    """As in Django's test client, a request leaves the test's connection open."""
    populate(learner)
    monkeypatch.setattr(access, "REQUESTS", replace(access.REQUESTS, limit=10**9))
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    application, config = get_wsgi_application(), schemathesis.Config.from_dict(CONFIG)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application, config=config)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def use_real_ids(case, ids, random):
    """Random ones would get no further than a 404."""
    for values in (case.path_parameters, case.query, case.body):
        for name in list(values) if isinstance(values, dict) else ():
            if model := MODELS.get(name.removesuffix("_id")):
                model = "lesson" if "/lessons/" in case.path else model
                values[name] = str(random.choice(ids[model]))


def statuses_of(operation, mode, headers, ids):
    statuses, random = set(), Random(SEED)

    @seed(SEED)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=[*HealthCheck])
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        if mode == GenerationMode.POSITIVE:
            use_real_ids(case, ids, random)
        with transaction.atomic():
            statuses.add(case.call_and_validate(headers=headers).status_code)
            transaction.set_rollback(True)

    send()
    return statuses


def test_every_reply_is_as_described_and_none_is_a_fault(schema, learner):
    headers = {"Authorization": f"Bearer {secret_for(learner)}"}
    ids = {"lesson": [lesson.deck.uuid for lesson in lessons_of(learner)]}
    for model, each in all_ids():
        if model in MODELS.values():
            ids.setdefault(model, []).append(each)
    never_succeeded = set()
    for operation in (each.ok() for each in schema.get_all_operations()):
        if min(statuses_of(operation, GenerationMode.POSITIVE, headers, ids)) >= 300:
            never_succeeded.add(operation.label)
        statuses_of(operation, GenerationMode.NEGATIVE, headers, ids)
    # Chance hardly makes a picture, or the name of a field.
    assert never_succeeded <= {"POST /api/v1/media", "POST /api/v1/notes"}
