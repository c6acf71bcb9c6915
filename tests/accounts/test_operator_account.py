"""Each start resets admin@localhost, so nothing may claim to have changed it."""

from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from apps.accounts.models import Learner
from apps.accounts.operations import set_up_operator

OLD, NEW = "the operator's own phrase", "another long phrase"
CHANGE = {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def operator(db, client, settings):
    settings.OPERATOR_PASSWORD = OLD
    set_up_operator()
    client.force_login(Learner.objects.get())
    return Learner.objects.get()


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        ("/settings/password/", CHANGE),
        ("/admin/password_change/", CHANGE),
        ("/admin/accounts/learner/{}/password/", {"password1": NEW, "password2": NEW}),
        ("/admin/accounts/learner/{}/password/", {"usable_password": "false", "unset-password": 1}),
    ],
)
def test_every_page_says_where_the_password_is_changed(client, operator, url, fields):
    page = client.post(url.format(operator.pk), fields, follow=True).text
    assert "Change it there, and restart Mnemo" in page
    assert Learner.objects.get().check_password(OLD)


def test_the_command_refuses_too(operator, capsys):
    with patch("getpass.getpass", return_value=NEW), pytest.raises(CommandError):
        call_command("changepassword", "admin@localhost")
    assert "Change it there" in capsys.readouterr().err
    assert Learner.objects.get().check_password(OLD)


def test_django_admin_leaves_its_rights_alone(client, operator):
    fields = {"email": operator.email, "native_language": "de", "time_zone": "UTC"}
    client.post(f"/admin/accounts/learner/{operator.pk}/change/", fields)
    row = Learner.objects.values_list("native_language", "is_active", "is_superuser").get()
    assert row == ("de", True, True)
