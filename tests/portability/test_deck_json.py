import json
import tracemalloc
from datetime import date
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.memory.operations.policies import set_deck_policy
from apps.memory.schedulers import Rating
from apps.portability.deck_json.reading import is_deck_json, read_deck
from apps.portability.deck_json.saving import save_entries
from apps.portability.deck_json.writing import write_deck
from tests.factories import card_of, days, make_deck, review

DOG = {
    "source": "dog",
    "target": "Hund",
    "acceptedAnswers": ["Köter"],
    "sourceLevel": 5,
    "targetLevel": 2,
    "sourceNextReview": "2026-03-06T10:00:00.000Z",
    "targetNextReview": "2026-03-03",
    "errorCount": 3,
}
PLAIN = {"name": "Animals", "mainLanguage": "en", "targetLanguage": "de", "entries": [DOG]}


@pytest.fixture
def run_import(learner, tmp_path, now):
    def run(document, *flags, user=learner):
        file, output = tmp_path / "deck.json", StringIO()
        file.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        call_command("import", file, "--json", *flags, user=user.email, stdout=output)
        return json.loads(output.getvalue())

    return run


def standing(learner, variant="forward"):
    state = card_of(learner, "dog", variant).memory
    return state.level, date.fromordinal(state.due).isoformat(), state.errors


def test_the_plain_format_brings_both_directions_levels(run_import, learner):
    report = run_import(PLAIN)
    assert (report["decks"], report["items"], report["cards"]) == (["Animals"], 1, 2)
    assert standing(learner) == (5, "2026-03-06", 3)
    assert standing(learner, "reverse") == (2, "2026-03-03", 0)
    assert learner.items.get().accepted == ["Köter"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(run_import, learner, encoding):
    text = json.dumps(PLAIN, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    run_import(text.encode(encoding))
    assert learner.items.get().accepted == ["Köter"]


@pytest.mark.parametrize("due", ["2026-03-06", "2026-03-07 03:00", 1772791200, 1772791200000])
def test_a_review_date_is_a_day_a_time_or_a_timestamp(run_import, learner, due):
    run_import(PLAIN | {"entries": [DOG | {"sourceNextReview": due}]})
    assert standing(learner) == (5, "2026-03-06", 3)


@pytest.mark.parametrize("due", ["06/03/2026", "6 March 2026", "2026-13-01", [2026]])
def test_another_spelling_of_a_date_is_not_guessed_at(run_import, due):
    with pytest.raises(CommandError, match="In “sourceNextReview”: write the date as 2026-03-31"):
        run_import(PLAIN | {"entries": [DOG | {"sourceNextReview": due}]})


def test_a_deck_that_asks_one_way_takes_both_levels(run_import, learner):
    make_deck(learner, {}, scheduler="fibonacci", asks="forward")
    assert run_import(PLAIN, "--deck", "German")["cards"] == 2
    assert standing(learner, "reverse") == (2, "2026-03-03", 0)


@pytest.mark.parametrize("other", ["leitner", "fsrs"])
def test_levels_survive_verify_and_a_switch_there_and_back(run_import, learner, now, other):
    run_import(PLAIN)
    review(card_of(learner, "dog"), Rating.GOOD, now)
    for scheduler in (other, "fibonacci"):
        set_deck_policy(deck=learner.decks.get(), scheduler=scheduler, now=now)
        call_command("verify", stdout=StringIO())
    assert standing(learner) == (6, "2026-03-10", 3)
    assert standing(learner, "reverse") == (2, "2026-03-03", 0)


def test_levels_are_kept_in_a_deck_with_another_scheduler(run_import, learner):
    make_deck(learner, {}, scheduler="leitner")
    assert run_import(PLAIN, "--deck", "German")["decks"] == ["German"]
    assert standing(learner) == (5, "2026-03-06", 3)
    call_command("verify", stdout=StringIO())


@pytest.mark.parametrize("scheduler", ["fibonacci", "leitner", "fsrs"])
def test_an_export_gives_another_learner_the_same_deck(
    run_import, learner, other_learner, now, tmp_path, scheduler
):
    draft = ItemDraft("犬", "dog", reading="いぬ", accepted=("hound",), notes="a\nb", tags=("n5",))
    make_deck(learner, [draft], scheduler=scheduler, asks="both", strict_typos=True)
    review(card_of(learner, "犬"), Rating.GOOD, now)
    review(card_of(learner, "犬", "reverse"), Rating.AGAIN, now)
    file = tmp_path / "out.json"
    call_command("export", user=learner.email, format="json", deck="German", output=file)

    run_import(file.read_bytes(), user=other_learner)

    assert other_learner.items.get().as_draft() == learner.items.get().as_draft()
    assert other_learner.decks.get().strict_typos
    for variant in ("forward", "reverse"):
        assert (
            card_of(other_learner, "犬", variant).memory == card_of(learner, "犬", variant).memory
        )


def test_an_old_file_adds_nothing_and_undoes_no_progress(run_import, learner, now, time_machine):
    run_import(PLAIN)
    export = write_deck(learner.decks.get())
    time_machine.move_to(now + days(1))
    review(card_of(learner, "dog"), Rating.AGAIN, now + days(1))
    assert [run_import(file)["duplicates"] for file in (PLAIN, export)] == [1, 1]
    assert standing(learner) == (0, "2026-03-03", 4)


def test_a_bad_entry_is_skipped_with_its_reason(run_import):
    report = run_import(PLAIN | {"entries": [DOG, {"source": "cat"}, DOG | {"sourceLevel": 8}]})
    assert report["skipped"] == [
        {"where": "Entry 2", "reason": "In “target”: Field required."},
        {
            "where": "Entry 3",
            "reason": "In “sourceLevel”: Input should be less than or equal to 7.",
        },
    ]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (json.dumps(PLAIN).encode()[:-9], "This is not valid JSON"),
        (PLAIN | {"format": "mnemo-deck", "version": 2}, "version 2 of the format"),
        (PLAIN | {"entries": [7]}, "No card can be imported. Entry 1"),
        (PLAIN | {"entries": [0] * 100_001}, "over 100,000 cards"),
        (PLAIN | {"entries": {"source": "Hund"}}, "This JSON is not a deck"),
        (b'{"entries": [' + b"[" * 201, "not valid JSON: it is nested over 200 deep"),
        (b'{"entries": [\n{},\n{]}', "stops being JSON at line 3"),
        (PLAIN | {"name": "\udc00"}, "it spells half a character"),
    ],
    ids=["cut short", "newer", "no card", "too many", "no list", "too deep", "damaged", "half"],
)
def test_an_unusable_file_is_refused(run_import, learner, document, message):
    with pytest.raises(CommandError, match=message):
        run_import(document)
    assert not learner.decks.exists()


@pytest.mark.parametrize(
    ("text", "is_deck"),
    [
        ('{"format": "mnemo-deck", "version": 2}', True),
        ('{"name": "\\"format\\": \\"x\\"", "entries": []}', True),
        ('{"entries": [], "format": "mnemo-account"}', False),
        ('{"decks": [{"format": "mnemo-deck", "entries": []}], "format": "mnemo-account"}', False),
        ('{"name": "Animals"}', False),
        ("{a} - set\n{b} - another set", False),
    ],
)
def test_only_deck_json_is_taken_for_a_deck(text, is_deck):
    assert is_deck_json(BytesIO(text.encode())) == is_deck


def test_a_file_is_read_in_less_memory_than_its_size_and_its_name_may_come_last():
    entries = [
        {"source": str(number), "target": "x", "notes": "n" * 9000} for number in range(2000)
    ]
    stream = BytesIO(json.dumps({"entries": entries, "name": "Long notes"}).encode())
    tracemalloc.start()
    try:
        assert is_deck_json(stream)
        file = read_deck(stream)
        assert tracemalloc.get_traced_memory()[1] < stream.tell() / 2
    finally:
        tracemalloc.stop()
    assert file.heading.name == "Long notes"
    assert [entry.source for entry in file.entries] == [str(number) for number in range(2000)]


def test_the_upload_page_previews_and_imports_a_deck(learner_client, learner, now):
    file = SimpleUploadedFile("animals.json", json.dumps(PLAIN).encode())
    address = learner_client.post(reverse("portability:import"), {"file": file}).url
    assert "Hund" in learner_client.get(address).text
    learner_client.post(address, {"start": "", "deck_name": "Pets"})
    assert (learner.decks.get().name, standing(learner)) == ("Pets", (5, "2026-03-06", 3))


def test_a_deck_saved_in_parts_counts_the_first_of_two_equal_entries(
    run_import, learner, monkeypatch
):
    monkeypatch.setattr("apps.portability.deck_json.saving.ENTRIES_PER_STEP", 2)
    entries = [DOG, DOG | {"source": "hound"}, DOG | {"sourceLevel": 1}, DOG | {"source": "cur"}]
    report = run_import(PLAIN | {"entries": entries})
    assert (report["items"], report["cards"], report["duplicates"]) == (3, 6, 1)
    assert report["duplicate_rows"] == [{"where": "Entry 3", "reason": "“dog” repeats entry 1."}]
    assert standing(learner) == (5, "2026-03-06", 3)
    assert run_import(PLAIN | {"entries": entries})["duplicates"] == 4


@pytest.mark.parametrize("import_first", [True, False])
def test_dated_progress_goes_beneath_a_later_answer_whichever_arrives_first(
    learner, other_learner, now, import_first
):
    theirs = make_deck(other_learner, {"Hund": "dog"})
    for ago in (9, 7):
        review(card_of(other_learner, "Hund"), Rating.GOOD, now - days(ago))
    deck, file = make_deck(learner, {"Hund": "dog"}), read_deck(BytesIO(write_deck(theirs)))
    steps = [
        lambda: save_entries(deck=deck, file=file, now=now),
        lambda: review(card_of(learner, "Hund"), Rating.GOOD, now - days(1)),
    ]
    for step in (steps if import_first else steps[::-1]) + steps[:1]:
        step()
    assert (card_of(learner, "Hund").box, card_of(learner, "Hund").sequence) == (4, 2)
