"""The preview, the questions about conflicts, and the note at the download."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.content.models import Item
from apps.memory.models import ReviewEvent
from apps.portability.anki.importing import preview
from apps.portability.models import Conflict, Exchange
from apps.portability.outcomes import UnusableFileError
from tests.factories import delete, make_deck
from tests.portability.anki.in_anki import PNG
from tests.portability.anki.trading import conflicts, sides
from tests.portability.importing import import_with
from tests.worker import run_jobs


@pytest.fixture
def client(trading, client, learner):
    client.force_login(learner)
    return client


def upload(client, package):
    file = SimpleUploadedFile("week.apkg", package)
    return client.post(reverse("portability:import"), {"file": file}).url


def lines_of(page):
    return re.findall(r"<li>(\d[^<]*)</li>", page)


def choose(client, choice):
    url = reverse("portability:conflict", args=[Conflict.objects.get().uuid])
    return client.post(url, {"choice": choice}, follow=True).text


def test_the_preview_says_what_will_change_and_changes_nothing(trading, client):
    edited, both, _, reviewed, _ = (trading.add_there(word, "x") for word in "abcde")
    trading.to_mnemo()
    assert "Nothing, unless" in client.get(upload(client, trading.from_anki())).text
    trading.edit_there(edited, Back="<b>new & better</b>")
    trading.edit_there(both, Back="theirs")
    trading.edit_here(Item.objects.get(front="b"), Back="ours")
    delete(Item.objects.filter(front="c"))
    trading.review_there(reviewed.cards()[0])
    trading.add_there("f", "x")
    before = sides(), list(Exchange.objects.values())

    page = client.get(url := upload(client, trading.from_anki())).text

    assert lines_of(page) == [
        "1 new note.",
        "2 notes with edits from Anki.",
        "1 note changed both here and in Anki, for you to choose between.",
        "1 review added to cards that you have.",
        "1 note left out, because deleted here.",
    ]
    assert "<bdi>x</bdi> → <bdi>new &amp; better</bdi>" in page
    assert (sides(), list(Exchange.objects.values())) == before
    assert (conflicts(), ReviewEvent.objects.count()) == ([], 0)
    client.post(url, {"start": ""})
    run_jobs()
    report = client.get(url).text
    assert all(line in report for line in lines_of(page)[1:])
    assert reverse("portability:conflicts") in report


def test_a_preview_counts_what_it_has_no_time_for(trading, client, monkeypatch):
    monkeypatch.setattr(preview, "MAX_NOTES_PREVIEWED", 1)
    notes = [trading.add_there(word, "x") for word in "abc"]
    trading.to_mnemo()
    for note in notes:
        trading.edit_there(note, Back="y")
    assert lines_of(client.get(upload(client, trading.from_anki())).text) == [
        "1 note with edits from Anki.",
        "2 notes with further changes, too many to look into here.",
    ]


@pytest.mark.parametrize(
    ("began_here", "choice", "back"),
    [(False, "ours", "hound"), (True, "theirs", "mutt"), (True, "both", "hound<br>mutt")],
)
def test_the_learners_choice_reaches_anki(trading, client, learner, began_here, choice, back):
    make_deck(learner, {"Hund": "dog"}) if began_here else trading.add_there("Hund", "dog")
    trading.trade()
    trading.edit_here(Back="hound")
    trading.edit_there(trading.there(), Back="mutt")
    trading.trade()
    item_page = reverse("library:item", args=[Item.objects.get().uuid])
    for url in (reverse("library:index"), item_page):
        assert "changed both here and in Anki" in client.get(url).text
    assert "For now it has both." in " ".join(
        client.get(reverse("portability:conflicts")).text.split()
    )
    assert "There is nothing left to choose." in choose(client, choice)
    trading.to_anki()
    assert trading.there()["Back"] == back


def test_a_picture_and_a_tag_that_anki_replaced_can_be_had_back(trading, client):
    trading.col.media.write_data("dot.png", PNG)
    note = trading.add_there("dot", '<img src="dot.png">')
    trading.to_mnemo()
    trading.edit_here(Back='<img src="dot.png"> mine')
    trading.from_mnemo()
    trading.edit_there(note, Back="theirs")
    trading.to_mnemo()
    choose(client, "ours")
    assert "/media/" in Item.objects.get().faces["forward"]["answer_html"]
    Item.objects.update(tags="a later")
    Item.objects.get().conflicts.create(field="", ours="a todo", theirs="a")
    choose(client, "ours")
    assert Item.objects.get().tags == "a later todo"


@pytest.mark.parametrize(("choice", "message"), [("theirs", "no card to ask"), ("x", "Choose")])
def test_a_choice_that_cannot_be_made_keeps_the_question(trading, client, choice, message):
    trading.add_there("Hund", "dog")
    trading.to_mnemo()
    Item.objects.get().conflicts.create(field="Front", ours="Hund", theirs="")
    assert message in choose(client, choice)
    assert (sides(), len(conflicts())) == ([("Hund", "dog", "")], 1)


def test_an_edit_made_while_the_package_is_read_is_not_overwritten(trading, learner):
    note = trading.add_there("Hund", "dog")
    trading.to_mnemo()
    trading.edit_there(note, Front="der Hund")
    with pytest.raises(UnusableFileError, match="Try again"):
        import_with(learner, trading.from_anki(), meanwhile=lambda: trading.edit_here(Back="hound"))
    trading.to_mnemo()
    assert sides() == [("der Hund", "hound", "")]


def test_the_download_says_that_anki_takes_no_new_reviews(client, learner):
    job = client.get(reverse("portability:export_deck", args=[make_deck(learner).uuid, "apkg"])).url
    run_jobs()
    page = client.get(job, follow=True).text
    assert "Anki never takes new reviews for a card that it already has." in page
    assert "new profile" in page
    assert Exchange.objects.count() == 3
