from importlib import import_module

import pytest
from django.apps import apps

from apps.accounts.models import SignUpChoice
from apps.admin_console.models import Action

MIGRATION = import_module("apps.admin_console.migrations.0003_invitations")


@pytest.mark.parametrize(
    ("record", "is_paused", "choice"),
    [
        (["unlock"], False, []),
        (["pause", "resume", "unlock"], False, [True]),
        (["pause", "resume", "pause"], True, [False]),
        ([], True, [False]),
    ],
)
def test_what_an_operator_chose_for_sign_ups_stands(db, now, record, is_paused, choice):
    for kind in record:
        Action.objects.create(at=now, kind=kind)
    if is_paused:
        SignUpChoice.objects.create(pk=1, since=now)
    MIGRATION.keep_sign_ups_open(apps, None)
    assert list(SignUpChoice.objects.values_list("is_open", flat=True)) == choice
