import json

import pytest

from apps.memory.queries import policy_of
from apps.portability.deck_json.writing import write_deck
from tests.factories import make_deck

LARGE_SET = json.dumps({"entries": [{"source": "a", "target": "b"}] * 10_001})


@pytest.mark.parametrize("name", ["German basics", "日本語 N5", "عربي", "quiz stop"])
def test_a_new_set_is_active_and_uses_fibonacci(say, learner, name):
    say(f"study create {name} EN pt_BR")
    deck = learner.decks.get()
    assert (deck.name, deck.front_language, deck.back_language) == (name, "en", "pt-BR")
    assert policy_of(deck).scheduler_name == "fibonacci"
    assert say("study list") == f"Your sets:\n• {name}: en → pt-BR, 0 cards (active)"


def test_only_ones_own_sets_can_be_chosen(say, german, learner, other_learner):
    make_deck(learner, name="Ελληνικά")
    make_deck(other_learner, name="Theirs")
    assert say("study set ελληνικά") == "“Ελληνικά” is the active deck (3 cards)."
    assert say("study set Theirs").startswith("There is no deck called “Theirs”.")
    assert say("study set Germn").endswith("Did you mean “German”?")


@pytest.mark.parametrize(
    ("entry", "saved"),
    [
        ("car = Auto | Wagen | PKW", ("car", "Auto", ["Wagen", "PKW"])),
        ("ice cream=das Eis", ("ice cream", "das Eis", [])),
        ("E=mc² = Energie", ("E=mc²", "Energie", [])),
        ("猫＝ねこ｜ネコ", ("猫", "ねこ", ["ネコ"])),
    ],
)
def test_adding_an_entry(say, german, entry, saved):
    say(f"study add {entry}")
    item = german.items.latest("id")
    assert (item.front, item.back, item.accepted) == saved


def test_adding_an_entry_again_adds_only_its_alternatives(say, german):
    assert say("study add dog = Hund | Köter") == "Already in the set: dog = Hund (also Köter)"


def test_removing_one_of_two_meanings_asks_which(say, german):
    assert say("study add dog = Rüde", "study remove dog").startswith("Several cards")
    assert say("study remove DOG = hund").splitlines()[0] == "Removed: dog = Hund"
    assert sorted(german.items.values_list("back", flat=True)) == ["Apfel", "Rüde"]


def test_a_removal_is_undone_once_with_its_history(say, german):
    say("study quiz", "Apfel", "study quiz stop")
    assert say("study remove apple").endswith("It is in the bin. “study undo” brings it back.")
    assert "no answers yet" in say("study stats")
    assert say("study undo") == "Restored: apple = Apfel"
    assert "100% (1/1)" in say("study stats")
    assert say("study undo").startswith("There is no removal to undo.")


def test_due_and_stats(say, german):
    say("study quiz", "Apfel", "Katze")
    assert say("study due").splitlines() == [
        "Due in “German”:",
        "en → de: 1 due, 0 new",
        "de → en (reverse): 0 due, 2 new",
    ]
    assert say("study stats").splitlines() == [
        "“German”: 2 cards",
        "en → de · level 0: 1, level 1: 1",
        "de → en (reverse) · new: 2",
        "Accuracy: 50% (1/2)",
        "Most missed:",
        "• dog = Hund (1×)",
    ]


@pytest.mark.parametrize("text", ["/study list", "!study list", " Study  List. "])
def test_a_prefix_case_and_spacing_do_not_matter(say, german, text):
    assert say(text).startswith("Your sets:")


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("study lsit", "study list"),
        ("stduy stats", "study stats"),
        ("study quiz stpo", "study quiz stop"),
        ("study qiuz 5", "study quiz [N] [reverse]"),
        ("/export", "study export"),
        ("zzz", "study help"),
    ],
)
def test_an_unknown_command_suggests_the_nearest(say, text, suggestion):
    assert say(text) == f"Unknown command. Did you mean “{suggestion}”?"


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("study create French", "Give a name and two language codes"),
        ("study create French en 12", "“12” is not a language code"),
        ("study create german en de", "“german” already exists."),
        (f"study create {'x' * 999} en de", "A deck's name has from 1 to"),
        ("study add cat", "Write SOURCE = TARGET"),
        (f"study add cat = {'x' * 10_001}", "Each side can have 10,000 characters"),
        ("study remove cat", "There is no card “cat”"),
        ("study quiz 0", "Send “study quiz [N] [reverse]”, with N from 1 to 1,000."),
        ("study quiz stop", "No quiz is running."),
        ("I was right", "There is no verdict to correct yet."),
        ("study import", "Put the JSON after"),
        ("study import {", "This is not valid JSON"),
        (f"study import {'x' * 5_300_000}", "That is over 5 MB."),
        (f"study import {LARGE_SET}", "That is over 10,000 cards."),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_says_why_and_changes_nothing(say, german, learner, text, opening):
    assert say(text).startswith(opening)
    assert (learner.decks.count(), learner.items.count()) == (1, 2)


def test_an_export_brings_a_deleted_set_back_with_its_progress(say, german, learner):
    say("study quiz", "Apfel", "Katze", "study quiz 1 reverse", "apple")
    before, text = say("study due"), write_deck(german).decode()
    learner.items.all().delete()
    german.delete()
    assert say(f"study import {text}") == (
        "Imported “German”: 2 added, 0 already there, 0 skipped. It is now the active deck."
    )
    assert say("study due") == before


def test_a_plain_set_is_read_from_an_attachment(say):
    entry = {"source": "dog", "target": "Hund", "sourceLevel": 3, "errorCount": 4}
    say("", attachment=json.dumps({"name": "Old", "entries": [entry]}).encode())
    stats = say("study stats")
    assert "source → target · level 3: 1" in stats
    assert "• dog = Hund (4×)" in stats


def test_only_the_last_hundred_exchanges_are_kept(say, learner):
    say(*["study list"] * 102)
    assert learner.conversation.exchanges.count() == 100
