import gzip
import json
import re

import pytest
from django.core.management import call_command
from django.test import Client
from django_q.models import OrmQ

from apps.admin_console.queries import usage_by_learner
from apps.classes.models import Copy
from apps.content.drafts import ItemDraft
from apps.portability.account.restoring import parsing
from apps.portability.outcomes import UnusableFileError
from apps.quiz.operations import Message, send
from tests.factories import make_deck
from tests.portability.account.accounts import (
    UUID,
    erase,
    everything,
    rows_by_place,
    with_half_uuids,
)
from tests.portability.account.files import export, restore


def as_restored(rows):
    for run in rows["llm.generationrun"]:
        run["restored"] = True
    rows["quiz.conversation"][0]["moved_on_in"] = 0
    return rows


def test_every_row_arrives_unchanged_on_another_instance(full, other_learner):
    expected, data = as_restored(rows_by_place(full)), export(full)
    assert [name for name, rows in expected.items() if not rows] == []
    erase(full)
    report = restore(other_learner, data)
    assert rows_by_place(other_learner) == expected
    assert (other_learner.display_name, other_learner.time_zone) == ("SECRET name", "Asia/Tokyo")
    assert len(report.notices) == 1
    call_command("verify")


def test_a_copy_on_the_same_instance_shares_nothing_with_the_original(full, other_learner):
    expected, data = as_restored(rows_by_place(full)), export(full)
    originals = {row for row in everything() if other_learner.email not in row[1]}
    report = restore(other_learner, data)

    copied = rows_by_place(other_learner)
    for item in [*expected["content.item"], *copied["content.item"]]:
        del item["fingerprint"]  # It follows a renamed origin.
    assert with_half_uuids(copied) == with_half_uuids(expected)
    assert all(i.fingerprint == i.as_draft().fingerprint for i in other_learner.items.all())
    names = {row["uuid"].hex for rows in expected.values() for row in rows if "uuid" in row}
    mentioned = {match[0].replace("-", "") for match in UUID.finditer(repr(copied))}
    assert names & mentioned == set()
    assert originals <= everything()
    assert len(report.notices) == 1
    call_command("verify")


def pages(learner):
    client = Client()
    client.force_login(learner)
    addresses = ["/", "/library/", "/progress/"]
    addresses += [f"/library/decks/{deck.uuid}/" for deck in learner.decks.order_by("id")]
    addresses += [each.get_absolute_url() for each in learner.sessions.order_by("id")]
    addresses += [each.get_absolute_url() for each in learner.tracks.order_by("id")]
    responses = [client.get(address, follow=True) for address in addresses]
    assert {response.status_code for response in responses} == {200}
    # The CSRF token, the account, and a deck's colour, which follows its row's number.
    the_servers_own = r'\b\w{64}\b|(data-learner|"answer_id" value)="[^"]+"|\bhue-\d'
    return [with_half_uuids(re.sub(the_servers_own, "", each.text)) for each in responses]


def test_pages_and_open_sessions_look_the_same(full, other_learner):
    full.reminder.delete()  # It stays behind, so only the copy would be offered one.
    for left_behind in (
        full.lesson_drafts,
        full.uploads,
        full.jobs,
        full.owned_teams,
        full.password_resets,
        Copy.objects,
    ):
        left_behind.all().delete()
    pages(full)  # Looking opens each session's next question.
    restore(other_learner, export(full))
    for copy, original in zip(pages(other_learner), pages(full), strict=True):
        assert copy.splitlines() == original.splitlines()


def test_a_running_quiz_carries_on(learner, other_learner, now):
    make_deck(learner)
    for text in ("study set German", "study quiz", "dog"):
        send(learner=learner, message=Message(text), now=now)
    restore(other_learner, export(learner))
    reply = send(learner=other_learner, message=Message("cat"), now=now).reply
    assert "Apfel" in json.dumps(reply)


def test_an_account_that_was_only_looked_at_is_empty(full, other_learner):
    pages(other_learner)
    send(learner=other_learner, message=Message("study help"), now=full.joined_at)
    restore(other_learner, export(full))
    assert other_learner.cards.count() == full.cards.count()


def test_teams_and_sharing_links_stay_behind(full, other_learner):
    data = export(full)
    restore(other_learner, data)
    assert not other_learner.memberships.exists()
    assert not other_learner.decks.exclude(shares=None).exists()
    assert not any(team.token.encode() in data for team in full.owned_teams.all())


def test_an_account_with_a_deck_is_refused(learner, other_learner):
    make_deck(other_learner)
    with pytest.raises(UnusableFileError, match="only be restored into an empty account"):
        restore(other_learner, export(learner))


def test_runs_neither_start_again_nor_count_as_costs(full, other_learner, now):
    full.runs.filter(status="succeeded").update(status="queued")
    data = export(full)
    OrmQ.objects.all().delete()
    restore(other_learner, data)
    assert set(other_learner.runs.values_list("status", "failure")) == {("failed", "interrupted")}
    assert not OrmQ.objects.exists()
    assert [row["owner__email"] for row in usage_by_learner(now)] == ["learner@example.com"]


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda data: json.dumps(json.loads(data), indent=2, sort_keys=True).encode(),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        gzip.compress,
    ],
    ids=["sorted and indented", "notepad", "gzip"],
)
def test_the_file_may_be_saved_another_way(full, other_learner, saved_again, monkeypatch):
    monkeypatch.setattr(parsing, "CHUNK_BYTES", 7)
    assert restore(other_learner, saved_again(export(full))).cards == full.cards.count()


def test_a_character_that_postgresql_lacks_gets_a_stand_in(learner, other_learner, settings):
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"]:
        pytest.skip("Only SQLite can hold it.")
    make_deck(learner, [ItemDraft("a\x00b", r"\u0000")])
    restore(other_learner, export(learner))
    assert other_learner.items.values_list("front", "back").get() == ("a\ufffdb", r"\u0000")
