"""The format is a promise. `PIN_FORMAT=1 pytest` on this file pins the current version."""

import json
import os
from pathlib import Path

import pytest
from django.core.management import call_command

from apps.accounts.models import Learner
from apps.memory.models import Card
from apps.portability.account import versions
from apps.portability.account.catalogue import EXEMPT, EXPORTED
from apps.portability.account.restoring.values import row_checker
from apps.portability.account.tables import tables
from tests.portability.account.accounts import models
from tests.portability.account.files import export, restore

FORMATS = Path(__file__).parent / "formats"
DOCS = Path(__file__).parents[3] / "docs" / "formats.md"


def described(table):
    fields = row_checker(table).json_schema()["properties"]
    for name, field in fields.items():
        del field["title"]
        if name in table.references:
            field["refers to"] = table.references[name].name
    return {"(key)": json.dumps(table.key)} | {
        name: json.dumps(field, sort_keys=True).replace('"', "") for name, field in fields.items()
    }


def test_every_model_is_exported_or_exempt():
    labels = sorted(model._meta.label_lower for model in models())
    assert labels == sorted([*EXPORTED, *EXEMPT]), "List it in account/catalogue.py."


def test_no_exported_row_can_refer_outside_its_account():
    for table in tables().values():
        assert {target.name for target in table.references.values()} <= set(EXPORTED), table.name
        people = [name for name, target in table.references.items() if target.model is Learner]
        assert people in ([], ["owner"]), table.name


def test_only_uuids_are_unique_across_accounts():
    """Anything else would be a token, and would collide in a copy."""
    unique = {
        (table.name, field.name)
        for table in tables().values()
        for field in table.fields
        if field.unique and not field.is_relation and field.name != "uuid"
    }
    assert unique == {("accounts.learner", "email")}


def test_the_models_match_the_pinned_format(full):
    version = versions.current_version()
    pin, current = (
        FORMATS / f"{version}.fields.json",
        {n: described(t) for n, t in tables().items()},
    )
    if os.environ.get("PIN_FORMAT"):
        pin.write_text(json.dumps(current, indent=2, sort_keys=True) + "\n")
        (FORMATS / f"{version}.account.json").write_bytes(export(full))
    assert current == json.loads(pin.read_text()), "See “Changing the format” in docs/formats.md."


@pytest.mark.parametrize("version", range(1, versions.current_version() + 1))
def test_a_file_of_every_version_still_opens(learner, version):
    data = (FORMATS / f"{version}.account.json").read_bytes()
    report = restore(learner, data)
    assert report.cards == learner.cards.count()
    assert Card.with_bin.filter(owner=learner).count() == json.loads(data)["counts"]["memory.card"]
    call_command("verify")


def test_an_upgrade_step_is_given_older_files_only(full, other_learner, monkeypatch):
    def shout(rows):
        for table, row in rows:
            yield table, (row | {"name": row["name"] + "!"} if table == "content.deck" else row)

    old = export(full)
    monkeypatch.setattr(versions, "UPGRADES", [*versions.UPGRADES, shout])
    assert "Long history!" in restore(other_learner, old).decks
    third = Learner.objects.create_user("third@example.com")
    assert "Long history" in restore(third, export(full)).decks


def test_the_manual_names_every_table():
    manual = DOCS.read_text(encoding="utf-8")
    assert [name for name in EXPORTED if f"`{name}`" not in manual] == []


def test_the_file_holds_no_primary_key_password_or_right(document):
    rows = [row for table in document["tables"].values() for row in table]
    assert [name for row in rows for name in row if name == "id" or name.endswith("_id")] == []
    assert sorted(document["tables"]["accounts.learner"][0]) == [
        *("display_name", "email", "joined_at", "native_language", "time_zone")
    ]
