import random
from html import escape
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.library.replacing.markup import Finder
from apps.memory.schedulers import Rating
from apps.notes.models import Note
from apps.notes.note_types import NoteType, Template
from apps.notes.operations import store_note_type
from tests.factories import card_of, delete, make_deck, review

REPLACE = "/library/replace/"


def write(client, deck, front, back=""):
    client.post(
        reverse("library:add", args=[deck.uuid]), {"format": "html", "front": front, "back": back}
    )
    return Item.objects.latest("id")


def said(response):
    return " ".join(map(str, response.context["messages"]))


def replace(client, find, replacement, **more):
    fields = {"find": find, "replacement": replacement} | more
    return said(client.post(f"{REPLACE}?{urlencode(fields)}", follow=True))


def undo(client, record):
    return said(client.post(reverse("library:undo_replacement", args=[record.uuid]), follow=True))


def sides():
    return list(Item.objects.order_by("id").values_list("front", "back"))


@pytest.mark.parametrize(
    ("html", "find", "replacement", "expected"),
    [
        ('<b class="b">b</b>', "b", "x", '<b class="b">x</b>'),
        (
            '<img alt="a>a" src="a.png">a[sound:a.mp3]',
            "a",
            "x",
            '<img alt="a>a" src="a.png">x[sound:a.mp3]',
        ),
        ("<b>col</b>our", "COLOUR", "hue", "<b>hue</b>"),
        ("col<br>our", "colour", "hue", "col<br>our"),
        ("a &amp; amp", "amp", "x", "a &amp; x"),
        ("a&nbsp;&amp; b", "a & b", "<i>", "&lt;i&gt;"),
        ("<!-- a --><style>a{}</style>a", "a", "x", "<!-- a --><style>a{}</style>x"),
        ("{{c1::c1::c1}} c1", "c1", "x", "{{c1::x::x}} x"),
        ("std::map {{c1::a::b}}", "::", ".", "std.map {{c1::a::b}}"),
        ("{{c1::a}} {b}", "}", ")", "{{c1::a}} {b)"),
        (r"a \(\frac{a}{2}\)", "a", "x", r"x \(\frac{a}{2}\)"),
        (r"\(2 \time 3\)", r"\time", r"\times", r"\(2 \times 3\)"),
        ("a.c abc", "a.c", r"\1", r"\1 abc"),
    ],
)
def test_only_words_are_replaced(html, find, replacement, expected):
    assert Finder(find).replace_in(html, replacement, has_gaps=True) == expected


def test_any_replacement_changes_the_words_and_keeps_the_markup():
    luck = random.Random(1)
    parts = ["a", "b", "ab", " ", "<b>", "</b>", "<br>", "&amp;", "[sound:ab.mp3]", "{{c1::ab::b}}"]
    for _ in range(400):
        html = "".join(luck.choices(parts, k=12))
        finder = Finder("".join(luck.choices("ab &", k=luck.randint(1, 3))))
        new = "".join(luck.choices("xa<&", k=luck.randint(0, 3)))
        after = finder.replace_in(html, new, has_gaps=True)
        text = finder.pattern.sub(new, finder.text_of(html, has_gaps=True))
        assert finder.text_of(after, has_gaps=True) == text, (html, finder, escape(new))
        assert finder.markup_of(after, has_gaps=True) == finder.markup_of(html, has_gaps=True)


def test_a_field_the_case_and_the_search_narrow_it(learner_client, learner):
    drafts = [
        ItemDraft("Colour", "colour", accepted=("a colour",), notes="colour", tags=("colour",)),
        ItemDraft("Farbe", "colour"),
    ]
    make_deck(learner, drafts)
    narrowed = {"field": "Back", "q": "front:farbe"}
    assert replace(learner_client, "COLOUR", "hue", **narrowed) == "Replaced it in 1 card."
    assert replace(learner_client, "colour", "color", match_case="on") == "Replaced it in 1 card."
    assert sides() == [("Colour", "color"), ("Farbe", "hue")]
    item = Item.objects.earliest("id")
    assert (item.accepted, item.notes, item.tags) == (["a color"], "color", "colour")


def test_the_preview_shows_what_will_change_and_changes_nothing(learner_client, learner):
    make_deck(learner, {"der Hund": "dog", "Hund": "hound", "Katze": "cat"})
    page = learner_client.get(REPLACE, {"find": "hund", "replacement": ""})
    assert "Found in 2 cards" in page.text
    assert "der <del>Hund</del><ins></ins>" in page.text
    assert "Its front would be empty." in page.text
    assert sides()[0] == ("der Hund", "dog")
    assert replace(learner_client, "hund", "") == (
        "Replaced it in 1 card. Left 1 card that it would break or overfill."
    )
    assert sides() == [("der", "dog"), ("Hund", "hound"), ("Katze", "cat")]


def test_a_note_is_drawn_again_and_keeps_its_cards(learner_client, learner, now):
    item = write(learner_client, make_deck(learner, {}), "<b>Bon</b>n is {{c1::Bonn}}, {{c2::old}}")
    before = item.note.fields
    card = review(item.cards.earliest("id"), Rating.GOOD, now)

    for find, replacement in [("old", ""), ("old", "a::b"), ("is", "{{c3::is}}")]:
        assert replace(learner_client, find, replacement).startswith("Replaced it in 0 cards. Left")
    assert replace(learner_client, "Bonn", "Köln", field="Front") == "Replaced it in 1 card."

    item = Item.objects.get()
    assert item.note.fields == "<b>Köln</b> is {{c1::Köln}}, {{c2::old}}\x1f"
    assert item.faces[card.variant]["answer"] == "Köln"
    assert [each.reviews for each in item.cards.order_by("id")] == [1, 0]
    assert undo(learner_client, learner.replacements.latest("id")).endswith("in 1 card.")
    assert Item.objects.get().note.fields == before


def test_a_notes_own_fields_are_reached_by_name_or_by_side(learner_client, learner):
    make_deck(learner, {"ab": "ab"})
    card = Template("Card 1", "{{Word}}", "{{FrontSide}}<hr id=answer>{{text:Meaning}}")
    kind = NoteType(1, "Words", False, ("Word", "Meaning", "Hidden"), (card,), "")
    Note.objects.create(
        item=Item.objects.get(),
        note_type=store_note_type(learner, kind),
        fields="ab\x1fab\x1fab unseen",
        modified=0,
        checksum=1,
    )
    replace(learner_client, "ab", "back", field="Back")
    replace(learner_client, "unseen", "seen", field="Hidden")
    assert Note.objects.get().fields == "ab\x1fback\x1fab seen"
    assert sides() == [("ab", "back")]


def test_undo_keeps_later_edits(learner_client, learner):
    make_deck(learner, {"ein Hund": "ein dog", "ein Tier": "animal", "ein Ei": "egg"})
    replace(learner_client, "ein", "der")
    edited = card_of(learner, "der Hund").item
    learner_client.post(
        reverse("library:item", args=[edited.uuid]),
        {"front": "der Hund", "back": "the dog"},
        follow=True,
    )
    delete(Item.objects.filter(back="egg"))

    assert undo(learner_client, learner.replacements.get()) == (
        "Undid the replacement in 2 cards. Left what has been edited or deleted since, in 2 cards."
    )
    assert sides() == [("ein Hund", "the dog"), ("ein Tier", "animal")]
    assert undo(learner_client, learner.replacements.get()).startswith("Undid the replacement in 0")


def test_only_the_last_ten_are_kept_and_no_field_outgrows_its_limit(learner_client, learner):
    make_deck(learner, {"a" * 11: "b"})
    assert "Left 1 card" in replace(learner_client, "a", "x" * 1000)
    for number in range(11):
        replace(learner_client, "b", f"b{number}")
    assert learner.replacements.count() == 10
