"""Imported cards on the pages: uploading, studying, editing, and their media."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from apps.content.markup import media_address
from apps.content.models import Item, Media
from apps.content.operations import accept_answer
from apps.memory.models import Card
from apps.memory.operations.decks import save_deck
from apps.memory.sides import sides_of
from apps.quiz.operations import Message, send
from tests.device import Device, shown
from tests.portability.anki.in_anki import PNG
from tests.sessions import current


@pytest.fixture
def capitals(anki, run_import):
    anki.add("{{c1::Bern}} and <i>{{c2::Rome::city}}</i>", "extra", type="Cloze")
    run_import(anki.export())
    return Item.objects.get()


@pytest.fixture
def sound(anki, run_import):
    anki.col.media.write_data("a.mp3", b"0123456789")
    anki.add("Hund", "dog [sound:a.mp3]")
    run_import(anki.export())
    return media_address(Media.objects.get().digest)


def practise(client, learner):
    client.post(reverse("leitner:practise", args=[learner.decks.get().uuid]))
    return learner.sessions.get()


def test_the_upload_offers_a_daily_limit_that_fits_the_history(anki, learner_client, learner, ago):
    preset = anki.col.decks.get_config(1)
    anki.col.decks.update_config(preset | {"rev": preset["rev"] | {"perDay": 10}})
    for index in range(25):
        [card] = anki.add(f"word {index}", "x").cards()
        anki.studied(card, [(ago(3) + index, 3)], due_in=0)
    with anki.export().open("rb") as file:
        url = learner_client.post(reverse("portability:import"), {"file": file}).url
    assert "Raise my daily limit to 30 reviews" in learner_client.get(url).text
    report = learner_client.post(url, {"start": "", "raise_limit": "on"}, follow=True)
    assert "Your daily limit is now 30 reviews." in report.text
    learner.review_settings.refresh_from_db()
    assert (learner.review_settings.daily_limit, Card.objects.count()) == (30, 25)


def test_the_player_shows_a_gap_with_its_formatting(capitals, learner_client, learner):
    page = shown(practise(learner_client, learner))
    assert '<span class="gap">[...]</span> and <i>Rome</i>' in page


def test_stored_html_is_cleaned_again_when_it_is_shown(capitals, learner_client, learner):
    capitals.faces["cloze 1"]["prompt_html"] = '<b onclick="go()">Bern</b><script>go()</script>'
    capitals.save()
    page = shown(practise(learner_client, learner))
    assert "<b>Bern</b>" in page
    assert "go()" not in page


def test_a_type_in_card_is_typed_and_checked_against_plain_text(
    anki, run_import, learner_client, learner
):
    anki.add("Hund", "<b>dog</b>&nbsp;", type="Basic (type in the answer)")
    run_import(anki.export())
    Device(practise(learner_client, learner)).answer(answer="dog")
    assert list(Card.objects.values_list("reviews", "misses")) == [(1, 0)]


def test_multiple_choice_offers_what_other_gaps_hide(anki, run_import, learner_client, learner):
    for city in ("Bern", "Rome", "Oslo"):
        anki.add(f"A capital of {len(anki.cards())}: {{{{c1::<b>{city}</b>}}}}", type="Cloze")
    run_import(anki.export())
    learner.decks.update(ask_by="choice")
    choices = current(practise(learner_client, learner)).content["choices"]
    assert sorted(choice["text"] for choice in choices) == ["Bern", "Oslo", "Rome"]


def test_an_answer_accepted_for_one_gap_is_not_right_for_another(capitals):
    accept_answer(item=capitals, direction="cloze 1", answer="Berne")
    assert [sides_of(card).accepted for card in Card.objects.order_by("id")] == [("Berne",), ()]


def test_asking_both_ways_turns_a_rich_card_over(sound, learner):
    deck = learner.decks.get()
    deck.asks = "both"
    save_deck(deck=deck)
    sides = sides_of(Card.objects.get(variant="reverse"))
    assert sound in sides.prompt.html
    assert sides.answer.text == "Hund"


def test_editing_the_gaps_adds_a_card_and_bins_one(capitals, learner_client):
    url = reverse("library:item", args=[capitals.uuid])
    page = learner_client.get(url).text
    assert ('name="field_0"' in page, "{{c1::Bern}}" in page) == (True, True)
    learner_client.post(url, {"field_0": "{{c1::Berne}} or {{c3::Oslo}}", "tags": "cities"})
    cards = Card.objects.order_by("variant")
    assert [card.status for card in cards] == ["new", "new"]
    assert sides_of(cards[1]).prompt.text == "Berne or [...]"
    assert Item.objects.get().tags == "cities"


def test_an_edit_that_leaves_no_card_is_refused(capitals, learner_client):
    page = learner_client.post(reverse("library:item", args=[capitals.uuid]), {"field_0": "Bern"})
    assert "That would leave no card to ask." in page.text
    assert Item.objects.get().faces == capitals.faces


def test_editing_a_sound_out_frees_it(sound, learner_client):
    url = reverse("library:edit_in_place", args=[Item.objects.get().uuid])
    assert learner_client.post(url, {"field_0": "Hund", "field_1": "hound"}).status_code == 204
    assert list(Item.objects.values_list("back", "faces")) == [("hound", {})]
    assert not Media.objects.exists()


@pytest.mark.parametrize(
    ("asked", "status", "body", "content_range"),
    [
        ("", 200, b"0123456789", None),
        ("bytes=0-1", 206, b"01", "bytes 0-1/10"),
        ("bytes=7-", 206, b"789", "bytes 7-9/10"),
        ("bytes=-2", 206, b"89", "bytes 8-9/10"),
        ("bytes=8-99", 206, b"89", "bytes 8-9/10"),
        ("bytes=10-", 416, b"", "bytes */10"),
        ("bytes=0-1,4-5", 200, b"0123456789", None),
    ],
)
def test_a_sound_is_served_in_ranges(sound, learner_client, asked, status, body, content_range):
    response = learner_client.get(sound, headers={"Range": asked})
    assert (response.status_code, response.content) == (status, body)
    assert response.get("Content-Range") == content_range


def test_media_is_private_and_inert(anki, run_import, client, learner, other_learner):
    anki.col.media.write_data("dot.png", PNG)
    anki.add('<img src="dot.png">', "dot")
    run_import(anki.export())
    digest = Media.objects.get().digest
    url = media_address(digest)
    assert url == reverse("content:media", args=[digest])
    client.force_login(other_learner)
    assert client.get(url).status_code == 404
    client.force_login(learner)
    response = client.get(url)
    assert (response.content, response["Content-Type"]) == (PNG, "image/png")
    assert "sandbox" in response["Content-Security-Policy"]
    assert "private" in response["Cache-Control"]


@pytest.mark.parametrize("quiz", ["study quiz", "study quiz reverse"])
def test_the_terminal_leaves_out_a_card_with_no_words_on_one_side(anki, run_import, learner, quiz):
    anki.col.media.write_data("a.png", PNG)
    anki.add('<img src="a.png">', "dog")
    run_import(anki.export(), "--deck", "Pictures")
    for text in ("study set Pictures", quiz):
        exchange = send(learner=learner, message=Message(text, text_only=True), now=timezone.now())
    assert list(map(str, exchange.lines)) == [
        "What is left has pictures, sound, formulas or long answers. Study it as flashcards."
    ]


def test_the_report_page_does_not_call_a_suspended_card_skipped(anki, learner_client):
    anki.add('<img src="gone.png">', "dog")
    with anki.export().open("rb") as file:
        url = learner_client.post(reverse("portability:import"), {"file": file}).url
    page = learner_client.post(url, {"start": ""}, follow=True)
    report = page.context["report"]
    assert [row.where for row in report.suspended] == ["“[blank]”, forward"]
    assert [row.where for row in report.skipped] == ["File “gone.png”"]
    assert "Cards that arrived suspended" in page.text


def test_a_package_inside_a_zip_is_told_to_be_unzipped(anki, learner_client):
    anki.add("Hund", "dog")
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.write(anki.export(), "deck.apkg")
    file = SimpleUploadedFile("deck.zip", zipped.getvalue())
    assert "unzip it" in learner_client.post(reverse("portability:import"), {"file": file}).text
