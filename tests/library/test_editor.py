import random
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from apps.content.models import BinEntry, Deck, Item, Media
from apps.memory.models import Card
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.memory.sides import sides_of
from apps.memory.verification import all_differences
from apps.notes.models import Note
from apps.notes.rendering.formatting import as_html
from tests.factories import card_of, make_deck, review
from tests.portability.anki.conftest import anki, new_anki, run_import
from tests.portability.anki.in_anki import PNG

__all__ = ["anki", "new_anki", "run_import"]

SULPHATE = r"\(\ce{SO4^2-}\)"
TABLE = "<table><tbody><tr><th>Ion</th></tr><tr><td>Na<sup>+</sup></td></tr></tbody></table>"


@pytest.fixture
def deck(learner, now):
    return make_deck(learner, {})


@pytest.fixture
def post(learner_client):
    def send(route, subject, **fields):
        url = reverse(f"library:{route}", args=[subject.uuid])
        return learner_client.post(url, {"format": "html"} | fields)

    return send


@pytest.fixture
def picture(learner):
    def make():
        fields = {"content_type": "image/png", "size": len(PNG), "data": PNG}
        return Media.objects.create(owner=learner, digest=uuid4(), **fields).digest

    return make


def asked():
    cards = Card.objects.exclude(review_deck=None).order_by("variant")
    return [(card.variant, sides_of(card).prompt.text, card.reviews) for card in cards]


def test_a_plain_front_and_back_have_no_note_and_keep_every_character(post, deck):
    chance = random.Random(16)
    pieces = [
        "a",
        "Z",
        "<",
        ">",
        "&",
        "&amp;",
        "<b>",
        '"',
        "é",
        "語\xa0:",
        " x",
        "  y",
        "\nz",
        "\n\nw",
    ]
    for number in range(20):
        back, notes = ("q" + "".join(chance.choices(pieces, k=6)) for _ in range(2))
        post("add", deck, front=str(number), back=as_html(back), notes=as_html(notes))
        item = Item.objects.get(front=str(number))
        assert (item.back, item.notes, item.faces) == (back, notes, {})
    assert not Note.objects.exists()


def test_a_card_that_waited_on_a_device_as_text_stays_text(learner_client, deck):
    url = reverse("library:add", args=[deck.uuid])
    learner_client.post(url, {"front": "<b>", "back": "bold &amp;\r\nstrong"})
    assert list(Item.objects.values_list("front", "back")) == [("<b>", "bold &amp;\nstrong")]


def test_gaps_need_no_back_and_adding_them_again_changes_nothing(post, deck):
    text = "{{c1::Bern::city}} and {{c2::the {{c3::Aare}}}}, {{c1::Swiss}}"
    assert "with 3 questions" in post("add", deck, front=text, reading="bɛrn").text
    assert "already in this deck" in post("add", deck, front=text, reading="bɛrn").text
    assert asked() == [
        ("cloze 1", "[city] and the Aare, [...]", 0),
        ("cloze 2", "Bern and [...], Swiss", 0),
        ("cloze 3", "Bern and the [...], Swiss", 0),
    ]
    assert Item.objects.get().reading == "bɛrn"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"front": "<b>a</b>", "back": "<br>&nbsp;"}, "This field is required."),
        ({"front": "<b> </b>", "back": "b"}, "Its question is blank"),
        ({"front": "a", "back": "{{c1::b}}"}, "Gaps can be only in the first field."),
        ({"front": "".join(f"{{{{c{n}::a}}}}" for n in range(1, 102))}, "room for 100"),
        ({"front": "<i></i>" * 15_000 + "a", "back": "b"}, "at most 100000 characters"),
        ({"front": f'a<img src="{uuid4()}.png">', "back": "b"}, "no longer there"),
    ],
)
def test_refusals(post, deck, fields, reason):
    assert reason in post("add", deck, **fields).text
    assert not Item.objects.exists()


def test_another_learners_picture_cannot_be_named(post, deck, picture, other_learner):
    digest = picture()
    Media.objects.update(owner=other_learner)
    assert "no longer there" in post("add", deck, front=f'<img src="{digest}.png">', back="b").text


def test_two_pictures_with_one_name_are_two_items_and_are_listed_small(
    post, deck, picture, learner_client
):
    first, second = picture(), picture()
    for digest in (first, second, second):
        post("add", deck, front=f'<img src="{digest}.png">', back=SULPHATE)
    assert [item.attachments.get().media.digest for item in Item.objects.order_by("id")] == [
        first,
        second,
    ]
    rows = learner_client.get(reverse("library:deck", args=[deck.uuid])).text
    assert f'<img class="thumbnail" src="/media/{first}/" alt="Picture"' in rows
    assert (rows.count("<math"), rows.count(r"\ce"), rows.count(">[picture]")) == (2, 0, 0)


def test_a_list_draws_a_formula_whole_and_keeps_text_as_text(post, deck, learner_client):
    post("add", deck, front="&lt;i&gt;" + "a" * 110 + rf" {SULPHATE} and more", back="b")
    rows = learner_client.get(reverse("library:deck", args=[deck.uuid])).text
    assert "</math>…</a>" in rows
    assert "<i>" not in rows


def test_history_follows_a_card_into_formatting_and_gaps_and_back(post, learner, now):
    make_deck(learner, {"Bern": "Swiss"}, asks=Deck.Asks.BOTH)
    item = Item.objects.get()
    review(card_of(learner, "Bern"), Rating.GOOD, now)
    both = [("forward", "Bern", 1), ("reverse", "Swiss", 0)]

    post("item", item, front="<b>Bern</b>", back="Swiss")
    assert (asked(), Note.objects.count()) == (both, 1)
    post("item", item, front="{{c1::Bern}} is {{c2::old}}", back="Swiss")
    assert asked() == [("cloze 1", "[...] is old", 1), ("cloze 2", "Bern is [...]", 0)]
    post("item", item, front="Bern", back="Swiss")
    assert (asked(), Note.objects.count(), Item.objects.get().faces) == (both, 0, {})

    restore(entry=BinEntry.objects.get(), now=timezone.now())
    post("item", item, front="Bern", back="Swiss", tags="city")
    assert asked() == [("cloze 2", "Bern is [...]", 0), *both]
    assert list(all_differences()) == []


def test_the_preview_shows_each_card_and_the_same_front_and_saves_nothing(post, learner):
    deck = make_deck(learner, {"Hund": "dog", "Hündin": "bitch", "hünd": "none"})
    page = post("preview_new", deck, front="HUND")
    assert [item.back for item in page.context["same_front"]] == ["dog"]
    page = post("preview_new", deck, front=f"{{{{c1::{SULPHATE}}}}} {{{{c2::b}}}}", back="more")
    assert "Preview: 2 questions" in page.text
    assert (page.text.count("<math"), page.text.count("more")) == (3, 2)

    item = Item.objects.get(front="Hund")
    assert post("preview_edit", item, front="Hund").context["same_front"] == []
    assert "Preview: 1 question" in post("preview_edit", item, front="{{c1::Hund}}").text
    assert (Item.objects.count(), Item.objects.get(pk=item.pk).faces) == (3, {})


def test_the_preview_says_what_goes_to_the_bin(post, deck):
    post("add", deck, front="{{c1::a}} {{c2::b}}")
    page = post("preview_edit", Item.objects.get(), front="{{c1::a}} b")
    assert "Saving moves 1 question to the bin, with its history." in page.text


def test_tags_are_the_learners_own(post, deck, learner_client, other_learner):
    make_deck(other_learner)
    other_learner.items.update(tags="theirs")
    post("add", deck, front="a", back="b", tags="renal, Acid")
    assert learner_client.get(reverse("library:tags")).json() == {"tags": ["Acid", "renal"]}


def test_a_plain_imported_note_is_edited_in_its_own_fields(anki, run_import, post):
    anki.add("Hund", "dog", type="Basic (and reversed card)")
    run_import(anki.export())
    post("item", Item.objects.get(), field_0="Hund", field_1="<i>dog</i>", reading="hʊnt")
    note = Note.objects.get()
    assert (note.fields, note.item.reading) == ("Hund\x1f<i>dog</i>", "hʊnt")
    assert asked() == [("forward", "Hund", 0), ("reverse", "dog", 0)]


def test_an_imported_item_that_was_reworded_without_its_note_opens_as_it_now_is(
    anki, run_import, learner_client
):
    anki.add("Hund", "dog")
    run_import(anki.export())
    Item.objects.update(back="hound")
    page = learner_client.get(reverse("library:item", args=[Item.objects.get().uuid]))
    assert [field.value() for field in page.context["form"].sides] == ["Hund", "hound"]


@pytest.mark.parametrize("asks", [Deck.Asks.FORWARD, Deck.Asks.BOTH])
def test_anki_opens_them_as_ordinary_notes(post, learner, picture, anki, tmp_path, asks):
    deck, name = make_deck(learner, {}, asks=asks), f"{picture().hex}.png"
    gaps = f'{{{{c1::{SULPHATE}}}}} is {{{{c2::<b>big</b>}}}} <img src="{name}">'
    post("add", deck, front=gaps, back="more", tags="ions")
    post("add", deck, front=SULPHATE, back=TABLE)
    post("add", deck, front="<b>犬</b>", back="dog", reading="いぬ")
    path = tmp_path / "out.apkg"
    call_command("export", "--format=apkg", f"--output={path}", user=learner.email)
    anki.take(path)
    notes = [anki.col.get_note(each) for each in sorted(anki.col.find_notes(""))]
    ways = len(deck.directions)
    assert [(note.fields[:2], len(note.cards())) for note in notes] == [
        ([gaps, "more"], 2),
        ([SULPHATE, TABLE], ways),
        (["<b>犬</b>", "dog"], ways),
    ]
    assert (notes[0].tags, notes[2]["Reading"]) == (["ions"], "いぬ")
    assert "[...]" in notes[0].cards()[0].question()
    assert list(anki.col.media.check().missing) == []
