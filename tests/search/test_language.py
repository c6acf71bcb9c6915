"""What Anki cannot judge: where Mnemo differs on purpose, its own terms, and its sentences."""

from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.word_index import index_some_items, unindexed_items
from apps.memory.operations.manual import suspend_cards
from apps.memory.operations.marks import bury_card, flag_card
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from apps.search.advice import advice_for
from apps.search.limits import MAX_DEPTH, MAX_TERMS
from apps.search.queries import SearchError, find_cards, find_items, find_word_ids
from apps.search.ready_made import READY_MADE
from tests.factories import WORDS, card_of, days, delete, make_deck, review

DRAFTS = [
    ItemDraft("Straße", "street", tags=("Français", "town life")),
    ItemDraft("École", "school", notes="100% useful", hooks="Zelda"),
    ItemDraft("καφές", "coffee"),
    ItemDraft("学校", "school", reading="がっこう"),
    ItemDraft("한국어", "Korean"),
    ItemDraft("שָׁלוֹם", "peace"),
    ItemDraft("ışık", "light", accepted=("lamp",)),
    ItemDraft("ratio", "3:4, see https://example.com/a_b?x=1"),
    ItemDraft("-ing", "C++ (x or \\frac"),
    ItemDraft("a\x01b", "two\nlines"),
]


@pytest.fixture
def fronts(learner):
    def find(search):
        found = find_items(learner, search, timezone.now()).order_by("id")
        return list(found.values_list("front", flat=True))

    return find


def test_text_is_found_as_a_learner_types_it(learner, other_learner, fronts):
    make_deck(learner, DRAFTS)
    make_deck(other_learner, DRAFTS)
    expected = {
        "STRASSE": ["Straße"],
        "ecole": ["École"],
        "ΚΑΦΕΣ": ["καφές"],
        "校": ["学校"],
        "ガッコ": ["学校"],
        "かっこう": [],
        "한국": ["한국어"],
        "שלום": ["שָׁלוֹם"],
        "ISIK": ["ışık"],
        "lamp": ["ışık"],
        "zelda": ["École"],
        "school useful": ["École"],
        "%": ["École"],
        "coffee\x00": ["καφές"],
        "front:ECOLE": ["École"],
        "front:ecol": [],
        "back:*lines": ["a\x01b"],
        "back:b*": [],
        "reading:がっこう": ["学校"],
        "notes:*useful": ["École"],
        "tag:francais": ["Straße"],
        "tag:town_life": ["Straße"],
        "town": [],
        "street_": [],
        "w:ecole": ["École"],
        "w:life": [],
        "3:4": ["ratio"],
        "https://example.com/a_b?x=1": ["ratio"],
        '"-ing"': ["-ing"],
        "“-ing”": ["-ing"],
        "back:„C++ (x*“": ["-ing"],
        '"C++ (x"': ["-ing"],
        "\\frac": ["-ing"],
        ":4": ["ratio"],
        "＊": [],
    }
    assert {search: fronts(search) for search in expected} == expected


def test_a_field_is_its_text_without_markup(anki, run_import, fronts):
    anki.add("<b>Caf&eacute;</b>", 'sm<i>all</i><div class="note">cup</div><img src="cup.png">')
    run_import(anki.export())
    found = ["front:cafe", '"front:<b>Caf&eacute;</b>"', "back:small*", "<img", "cup.png"]
    assert [
        search for search in [*found, "div", "<u>", "class", "smallcup"] if fronts(search)
    ] == found


def test_accents_tell_two_decks_apart_only_where_they_must(learner, fronts):
    for name, front in (("Año", "one"), ("Ano", "two"), ("Été::Juin", "three")):
        make_deck(learner, {front: "back"}, name=name)
    assert [fronts(f"deck:{name}") for name in ("año", "ano", "ete")] == [
        *(["one"], ["two"], ["three"])
    ]


def test_the_bin_and_grammar_are_never_found(learner, now, fronts):
    make_deck(learner, [ItemDraft(front, "back", tags=("t",)) for front in WORDS])
    index_some_items(learner.pk)
    for card in learner.cards.all():
        review(card, Rating.GOOD, now)
    learner.items.filter(front="Apfel").update(kind=Item.Kind.FACTOR)
    delete(learner.items.filter(front="Hund"))
    searches = ("", "-zebra", "is:review", "deck:*", "deck:german", "tag:t", "rated:1", "added:1")
    for search in (*searches, "back or flag:1"):
        assert find_word_ids(learner, search, now) == [learner.items.get(front="Katze").pk]
        assert fronts(search) == ["Katze"]
        assert [card.item.front for card in find_cards(learner, search, now)] == ["Katze"]


def test_a_changed_tag_counts_before_it_is_indexed_again(learner, fronts):
    make_deck(learner, [ItemDraft("Hund", "dog", tags=("Old::A",))])
    index_some_items(learner.pk)
    assert (fronts("tag:old"), fronts("tag:old::a"), fronts("tag:a")) == (["Hund"], ["Hund"], [])
    item = learner.items.get()
    item.tags = "new"
    item.save()
    assert (fronts("tag:old"), fronts("tag:new")) == ([], ["Hund"])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by statistics.")
def test_sqlite_finds_unindexed_items_without_reading_the_rest(learner):
    assert "item_unindexed" in unindexed_items().filter(owner=learner).values("id").explain()


def test_a_rating_counts_as_it_now_stands(learner, now, fronts):
    make_deck(learner)
    for front, rating in (("Hund", Rating.EASY), ("Katze", None), ("Apfel", Rating.AGAIN)):
        card = review(card_of(learner, front), Rating.GOOD, now)
        amend_review(learner=learner, card_id=card.pk, sequence=1, rating=rating, now=now)
    assert [fronts(f"rated:1{answer}") for answer in ("", ":1", ":3", ":4")] == [
        *(["Hund", "Apfel"], ["Apfel"], [], ["Hund"])
    ]


def test_states_and_boxes(learner, now, fronts):
    make_deck(learner, dict.fromkeys(["new", "known", "missed", "buried", "resting"], "back"))
    review(card_of(learner, "known"), Rating.GOOD, now - days(1))
    for front in ("missed", "buried", "resting"):
        review(card_of(learner, front), Rating.AGAIN, now - days(1))
    bury_card(learner=learner, card_id=card_of(learner, "buried").pk, at=now)
    suspend_cards(learner=learner, cards=learner.cards.filter(item__front="resting"), now=now)
    learner.cards.filter(item__front="new").update(status="mastered")
    expected = {
        "is:due": ["missed"],
        "is:buried": ["buried"],
        "-is:buried -is:suspended": ["new", "known", "missed"],
        "is:mastered": ["new"],
        "is:learn": ["missed", "buried", "resting"],
        "is:review": ["known"],
        "prop:box=1": ["missed", "buried"],
        "prop:box>=2": ["known"],
        "prop:due>=0": ["known", "missed"],
        "prop:misses=1": ["missed", "buried", "resting"],
        "prop:lapses>0": [],
        f"cid:{card_of(learner, 'known').pk},0": ["known"],
        "note:Basic card:1 -card:2 k": ["new", "known", "missed", "buried", "resting"],
    }
    assert {search: fronts(search) for search in expected} == expected


def test_today_begins_at_four_on_the_learners_clock(learner, now, fronts, time_machine):
    learner.time_zone = "Asia/Tokyo"
    learner.save()
    make_deck(learner, {"Hund": "dog"})
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    time_machine.move_to(now.replace(hour=18, minute=59))
    assert fronts("added:1 edited:1 rated:1 rated:1:3") == ["Hund"]
    time_machine.move_to(now.replace(hour=19))
    assert fronts("added:1 or edited:1 or rated:1 or rated:1:3") == []
    assert fronts("added:2 edited:2 rated:2 rated:2:3") == ["Hund"]


def test_the_ready_made_searches(learner, now, fronts):
    pairs = [("See", "lake"), ("See", "sea"), ("Hund", "dog"), ("Igel", "hedgehog"), ("Aal", "eel")]
    pictures = [ItemDraft("[picture]", back) for back in ("one", "two")]
    make_deck(learner, [*(ItemDraft(*pair) for pair in pairs), *pictures])
    for ago in (10, 9, 8, 7):
        review(card_of(learner, "Igel"), Rating.AGAIN, now - days(ago))
    review(card_of(learner, "Hund"), Rating.AGAIN, now - days(6))
    flag_card(learner=learner, card_id=card_of(learner, "Aal").pk, flag=3)
    assert {each.name: fronts(each.query) for each in READY_MADE} == {
        "Missed this week": ["Hund"],
        "Hardest": ["Igel"],
        "Flagged": ["Aal"],
        "Duplicates": ["See", "See"],
    }
    assert fronts("flag:Green") == ["Aal"]


@pytest.mark.parametrize(
    ("search", "sentence"),
    [
        ("C++ (x", "The bracket at “(x” is never closed. To look for it as text, put it between"),
        ("(a) (b (c) d", "The bracket at “(b (c) d” is never closed."),
        ("smile :) x", "The bracket in “:)” was never opened."),
        ("a () b", "The bracket at “() b” has nothing in it."),
        ('size 12" pizza', 'The quotation mark at “" pizza” is never closed.'),
        ("big dog or", "In “dog or”, “or” needs a term on each side."),
        ("(a AND) b", "In “(a AND) b”, “AND” needs a term on each side."),
        ("dog is:late", "In “is:late”, “is:” takes new, learn, review, due, suspended,"),
        ("flag:9", "In “flag:9”, “flag:” takes a colour such as red,"),
        ("prop:ease>2", "In “prop:ease>2”, “prop:” takes ivl, due, lapses,"),
        ("prop:due=soon", "In “prop:due=soon”, due is compared with a whole number."),
        ("added:²", "In “added:²”, “added:” takes a number of days, such as added:7."),
        ("re:(a+)+$", "In “re:”, regular expressions cannot be used;"),
        ("front:re:a", "In “front:re:a”, regular expressions cannot be used;"),
        ("a" * 10_001, "A search can have up to 10,000 characters."),
        ("a " * 101, "A search can have up to 100 words and terms."),
        ("(" * 4_000 + "a" + ")" * 4_000, "Brackets can be up to 6 deep."),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_a_sentence_that_points_at_it(learner, now, search, sentence):
    with pytest.raises(SearchError) as raised:
        find_items(learner, search, now)
    assert str(raised.value).startswith(sentence)


@pytest.mark.parametrize(
    ("search", "has_results", "start"),
    [
        ("-ing", True, "“-ing” leaves out whatever has “ing”. To look for it with its hyphen,"),
        ("dog -ing", True, ""),
        ("deck:Verbs", False, "No deck is called “Verbs”."),
        ("deck:German zebra", False, ""),
        ("frnt:dog", False, "No field is called “frnt”, so “frnt:dog” was looked for as text. Did"),
        ("3:4", False, ""),
    ],
)
def test_advice(learner, now, search, has_results, start):
    make_deck(learner)
    advice = advice_for(learner, search, now, has_results=has_results)
    assert advice.startswith(start) if start else advice == ""


def test_the_database_takes_the_largest_searches(anki, run_import, learner, now, fronts):
    anki.add("a" * 3_000, "dog", tags=["a" * 100])
    run_import(anki.export())
    for innermost in ("is:review", "rated:9:3", "*:d_g", "a_*b", "card:*", "is:duplicate", "tag:a"):
        search = f"zebra or -{innermost}"
        for _ in range(MAX_DEPTH):
            search = f"zebra or -flag:1 -({search})"
        for found in (find_items(learner, search, now), find_cards(learner, search, now)):
            item = "id" if found.model is Item else "item"
            within = learner.cards.filter(item__in=found.values(item)).values("id")
            assert learner.events.filter(card__in=within).count() == 0
    assert fronts(" or ".join(f"*:{number}" for number in range(MAX_TERMS))) == []
    assert fronts("nid:" + "1," * 4_000 + "9" * 40) == []
    stars = "a*" * 60 + "b"
    assert fronts(f"{stars} or tag:{stars} or deck:{stars} or w:{stars} or front:_{stars}") == []


def test_any_text_is_either_a_search_or_a_mistake(learner, now):
    make_deck(learner, DRAFTS)
    pieces = [
        *("(", ")", '"', "\\", "-", ":", "*", "_", " ", " ", " or ", "and", "“", "”", "\n", "%"),
        *("[", "^", "a", "é", "\u0301", "\ud800", "\x00", "\x05", "9" * 30, "-1", "0", ",", "<"),
        *(
            "tag:",
            "deck:",
            "w:",
            "front:",
            "rated:",
            "nid:",
            "card:",
            "prop:due",
            "prop:rated",
            "=",
        ),
    ]
    luck, sound = Random(4), 0
    for _ in range(600):
        search = "".join(luck.choices(pieces, k=luck.randint(1, 6)))
        advice_for(learner, search, now, has_results=False)
        with suppress(SearchError):
            assert find_items(learner, search, now).count() <= len(DRAFTS)
            sound += 1
    assert 200 < sound < 550
