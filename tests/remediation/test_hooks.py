"""A memory hook is seen wherever its item's notes are, by its owner alone."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.content.models import Item
from apps.content.search import matching
from apps.lessons.creation.operations import save_tidbit
from apps.lessons.creation.stored import content_of
from apps.portability.deck_json.schema import Entry
from apps.portability.exporters import FORMATS
from apps.remediation.causes import Cause
from apps.remediation.operations.suggesting import ask_why
from apps.remediation.upgrading import Written, separate_hooks, split_notes
from tests.factories import delete
from tests.lessons.study.playing import question, right_answer, start_only
from tests.lessons.world import TERMS, make_lesson
from tests.portability.account.files import resealed, restore
from tests.remediation.stories import GO, known_deck, practise, sit, start_repair
from tests.sessions import answer
from tests.worker import run_jobs

HOOK = "Aunt Zelda limps"
VERSION_1 = Path(__file__).parents[1] / "portability" / "account" / "formats" / "1.account.json"


def write_hook(item, now, hook=HOOK):
    session = start_repair(ask_why(item=item, now=now), Cause.FORGOT)
    answer(session, {"hook": hook})
    sit(session)
    item.refresh_from_db()
    return item


@pytest.fixture
def word(learner, now):
    known_deck(learner)
    learner.items.filter(front=GO).update(notes="Irregular")
    return write_hook(learner.items.get(front=GO), now)


def test_it_is_shown_with_the_answer_and_found_by_search(word, learner):
    assert (word.notes, word.hooks) == ("Irregular", HOOK)
    shown = {each.exercise.content.get("notes") for each in practise(word.decks.get())}
    assert f"Irregular\n{HOOK}" in shown
    assert learner.items.get(matching("zelda")) == word


def test_it_is_edited_from_the_items_page_and_outlasts_an_edit_of_the_item(word, learner_client):
    page, url = (reverse(name, args=[word.uuid]) for name in ("library:item", "remediation:hooks"))
    assert HOOK in learner_client.post(page, {"front": GO, "back": "gehen!"}, follow=True).text
    assert "at most 10000" in learner_client.post(url, {"hooks": "x" * 10_001}).text
    assert "Go, hen!" in learner_client.post(url, {"hooks": "Go, hen!"}, follow=True).text
    assert url not in learner_client.post(url, {"hooks": ""}, follow=True).text


def test_a_tidbits_hook_is_shown_in_its_lesson_and_is_no_part_of_the_answer(
    learner, learner_client, now, model
):
    lesson = make_lesson(learner, TERMS)
    lesson.deck.items.update(hooks=HOOK)
    save_tidbit(lesson=lesson, tidbit=content_of(lesson).tidbits[0], now=now)
    assert (
        learner_client.get(reverse("lessons:lesson", args=[lesson.deck.uuid])).text.count(HOOK) == 5
    )
    model.always({"note": "Yes.", "verdict": "correct"})
    session = start_only(lesson, "explain_back")
    answer(session, right_answer(question(session)))
    run_jobs()
    assert HOOK in learner_client.get(session.get_absolute_url()).text
    assert HOOK not in str(model.requests[0].data)


def test_its_owners_exports_keep_it(word, now):
    files = {}
    for name, each in FORMATS.items():
        each.write(word.decks.get(), target := BytesIO(), now)
        files[name] = target.getvalue()
    assert f"Irregular\n{HOOK}" in files["csv"].decode()
    entry = json.loads(files["json"])["entries"][-1]
    assert (entry["notes"], entry["hooks"], Entry(**entry).draft.hooks) == ("Irregular", HOOK, HOOK)
    with ZipFile(BytesIO(files["apkg"])) as package:
        name = max(name for name in package.namelist() if name.startswith("collection"))
        assert f'Irregular<div class="hooks">{HOOK}</div>'.encode() in package.read(name)


def test_a_hook_that_was_stored_in_the_notes_is_moved_even_in_the_bin(word):
    Item.objects.filter(pk=word.pk).update(notes=f"Irregular\n{HOOK}\nTakes sein", hooks="")
    delete(Item.objects.filter(pk=word.pk))
    separate_hooks(apps)
    stored = Item.with_bin.values_list("notes", "hooks").get(pk=word.pk)
    assert stored == ("Irregular\nTakes sein", HOOK)


def test_so_is_one_in_a_version_1_account_file(learner):
    document = json.loads(VERSION_1.read_bytes())
    tables = document["tables"]
    attempt = tables["practice.attempt"][0]
    [exercise] = [row for row in tables["practice.exercise"] if row["uuid"] == attempt["exercise"]]
    [card] = [row for row in tables["memory.card"] if row["uuid"] == exercise["card"]]
    [item] = [row for row in tables["content.item"] if row["uuid"] == card["item"]]
    exercise["type"], attempt["response"] = "repair_hook", {"hook": HOOK}
    item["notes"] = f"Irregular\n{HOOK}"
    restore(learner, resealed(document))
    assert list(learner.items.exclude(hooks="").values_list("notes", "hooks")) == [
        ("Irregular", HOOK)
    ]


@pytest.mark.parametrize(
    ("notes", "hook", "before", "split"),
    [
        ("Go, hen!", "Go, hen!", "", ("", "Go, hen!")),
        ("Noun\nGo,\nhen!", "Go,\r\nhen!", "Noun", ("Noun", "Go,\nhen!")),
        ("Noun\nGo, hen! (Zelda)", "Go, hen!", "Noun", ("Noun", "Go, hen! (Zelda)")),
        ("hen\nA hen lays", "hen", "", ("A hen lays", "hen")),
        ("A hen lays", "hen", "A hen lays", ("A hen lays", "")),
        ("gehen, ging", "hen", "", ("gehen, ging", "")),
        ("Noun", "", "", ("Noun", "")),
    ],
)
def test_only_what_was_added_as_a_hook_is_taken_for_one(notes, hook, before, split):
    assert split_notes(notes, [Written(hook, before)]) == split


LINES = st.text("ab .*", min_size=1, max_size=4).map(str.strip).filter(bool)


@given(st.lists(LINES, max_size=3), st.lists(LINES, max_size=3))
def test_splitting_undoes_what_the_first_release_did(lines, hooks):
    notes = original = "\n".join(lines)
    written, added = [], []
    for hook in hooks:
        written.append(Written(hook, notes))
        if hook not in notes:
            notes = f"{notes}\n{hook}".strip()
            added.append(hook)
    assert split_notes(notes, written) == (original, "\n".join(added))
