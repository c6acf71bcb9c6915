import errno
import json
from functools import partial
from io import StringIO
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from apps.content.drafts import ItemDraft
from tests.factories import make_deck


@pytest.fixture
def run_import(learner, tmp_path):
    def run(text, *flags, name="Animals.csv"):
        (tmp_path / name).write_bytes(text.encode())
        output = StringIO()
        call_command("import", tmp_path / name, "--json", *flags, user=learner.email, stdout=output)
        return json.loads(output.getvalue())

    return run


def test_every_row_is_added_a_duplicate_or_skipped(run_import):
    assert run_import("Bank,bank\nBank,bench\nBank, bank\nHund,") == {
        "decks": ["Animals"],
        "items": 2,
        "cards": 2,
        "reviews": 0,
        "media": 0,
        "duplicates": 1,
        "skipped": [{"where": "Line 4", "reason": "It has no back."}],
        "duplicate_rows": [{"where": "Line 3", "reason": "“Bank” repeats line 1."}],
    }


def test_a_capital_letter_on_either_side_makes_another_word(run_import):
    report = run_import("sie,you\nSie,you\nyou,sie\nyou,Sie")
    assert (report["items"], report["duplicates"]) == (4, 0)


def test_a_row_that_the_deck_had_is_named_and_one_from_another_deck_is_added(run_import):
    run_import("Hund,dog")
    run_import("Maus,mouse", "--deck=Other")
    report = run_import("Kuh,\nMaus,mouse\nHund,dog")
    assert (report["items"], report["duplicate_rows"]) == (
        (1, [{"where": "Line 3", "reason": "“Hund” is already in the deck."}])
    )


def test_importing_twice_adds_nothing(run_import, learner):
    run_import("Hund,dog")
    report = run_import("Hund,dog")
    assert (report["items"], report["duplicates"], learner.decks.count()) == (0, 1, 1)


def test_a_row_repeated_far_down_a_list_is_a_duplicate(run_import, learner):
    rows = [f"Wort {number},word {number}\n" for number in [*range(2001), 0]]
    report = run_import("".join(rows))
    assert (report["items"], report["duplicates"], learner.items.count()) == (2001, 1, 2001)


def test_the_deck_is_named_by_the_flag_or_else_by_anki(run_import):
    assert run_import("#deck:Zoo\nHund\tdog")["decks"] == ["Zoo"]
    assert run_import("#deck:Zoo\nHund\tdog", "--deck=Pets")["decks"] == ["Pets"]


def test_columns_can_be_chosen(run_import, learner):
    run_import("German,English,French\nHund,dog,chien", "--front=3", "--back=1")
    assert learner.items.values_list("front", "back", "front_language", "back_language").get() == (
        ("chien", "Hund", "fr", "de")
    )


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("a,b", ["--front=0"], "Columns count from 1."),
        ("a,b", ["--back=3"], "There is no column 3: this list has 2."),
        ("a,b", ["--front=1", "--back=1"], "must be different columns"),
        ("a,b", ["--sheet=Two"], "no sheet named “Two”"),
        ("front,back", [], "a header but no rows"),
        ("Hund\nKatze", [], "one column for the front and one for the back"),
    ],
)
def test_a_refused_import_leaves_nothing(run_import, learner, text, flags, message):
    with pytest.raises(CommandError, match=message):
        run_import(text, *flags)
    assert not learner.decks.exists()


def test_a_missing_file_or_deck_gives_one_sentence(learner, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("import", tmp_path / "none.csv", user=learner.email)
    with pytest.raises(CommandError, match="no deck named “None”"):
        call_command("export", format="csv", deck="None", output=tmp_path, user=learner.email)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs Linux's /dev/full.")
def test_an_export_blames_its_output_only_if_that_has_no_room(learner, tmp_path, monkeypatch):
    make_deck(learner)
    export = partial(call_command, "export", format="apkg", deck="German", user=learner.email)
    with pytest.raises(CommandError, match="Cannot write /dev/full: No space left"):
        export(output=Path("/dev/full"))
    monkeypatch.setattr("tempfile.mkdtemp", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    with pytest.raises(OSError, match="No space"):
        export(output=tmp_path / "deck.apkg")


def test_an_exported_deck_imports_as_the_same_items(learner, other_learner, tmp_path):
    drafts = [
        ItemDraft("-ing", "=", "@", ("a; b", "+c"), 'Say "x",\ntwice', ("grammar", "a,b")),
        ItemDraft("1", "eins"),
    ]
    make_deck(learner, drafts)
    file = tmp_path / "deck.csv"

    call_command("export", format="csv", deck="german", output=file, user=learner.email)
    call_command("import", file, user=other_learner.email, stdout=StringIO())

    assert file.read_bytes().startswith(b"front,back,")
    assert [item.as_draft() for item in other_learner.items.order_by("id")] == drafts
