"""Shaping a preview, and learning by section. The texts are model-written."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from apps.content.models import Item, Source
from apps.lessons.creation.sections import MAX_SECTION_TIDBITS, sections_under
from apps.lessons.models import Draft
from apps.lessons.study.operations import start_lesson
from apps.memory.models import Card
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.reviews import record_review
from apps.memory.schedulers import Rating
from tests.lessons.world import PROSE, make_lesson
from tests.worker import run_jobs

PARTS = {"Caves": "bcdf", "Cliffs": "glmn", "Rivers": "prst"}
TEXT = "# Minerals\n\n" + "\n\n".join(
    f"## {heading}\n\n"
    + " ".join(f"Zor{letter}ite is a mineral of the deepest places." for letter in letters)
    + f"\n\nHeavy {tool} broke the hard granite beneath the {heading.lower()} of the old county."
    for (heading, letters), tool in zip(PARTS.items(), ["hammers", "drills", "wedges"], strict=True)
)


@pytest.fixture
def previewed(wizard):
    wizard.give("text", TEXT)
    wizard.choose()
    return wizard


def concepts(wizard):
    draft = wizard.draft
    return [each.concept for each in draft.content.tidbits if each.origin not in draft.dropped]


def names(*headings):
    return [f"Zor{letter}ite" for heading in headings for letter in PARTS[heading]]


def test_the_preview_is_grouped_by_heading(previewed):
    page = previewed.page()
    order = ["Drop all of Caves", "Zorfite", "Drop all of Cliffs", "Zorgite", "Drop all of Rivers"]
    assert sorted(order, key=page.index) == order


def test_a_section_is_dropped_and_kept_at_once(previewed):
    assert "8 cards, and 4 dropped" in previewed.post("preview_many", do="drop 2")
    assert concepts(previewed) == names("Caves", "Rivers")
    previewed.post("preview_many", do="keep 2")
    assert concepts(previewed) == names(*PARTS)


def test_ticked_tidbits_are_dropped_at_once(previewed):
    ticked = [each.origin for each in previewed.draft.content.tidbits[:4]]
    previewed.post("preview_many", do="drop", ticked=[*ticked, "gone"])
    assert sorted(previewed.draft.dropped) == sorted(ticked)


def test_more_and_fewer_undo_each_other(previewed):
    previewed.post("preview_many", do="more")
    assert len(concepts(previewed)) == 15
    previewed.post("preview_many", do="fewer")
    assert concepts(previewed) == names(*PARTS)
    previewed.post("preview_many", do="fewer")
    assert len(concepts(previewed)) == 9
    previewed.post("preview_many", do="more")
    assert concepts(previewed) == names(*PARTS)


def test_fewer_spares_what_the_learner_has_kept(previewed):
    previewed.post("preview_many", do="keep 3")
    for _ in range(4):
        previewed.post("preview_many", do="fewer")
    assert concepts(previewed) == names("Rivers")


def test_a_gap_moves_widens_and_narrows(previewed):
    seen = []
    for word in (7, 6, 7, 3, 99):
        previewed.row(0, word=word)
        seen.append(concepts(previewed)[0])
    assert seen == ["places", "deepest places", "deepest", "mineral", "mineral"]
    assert previewed.draft.content.tidbits[0].tags == ("key_sentence",)


def test_a_selected_passage_joins_its_section(previewed, learner_client):
    assert "Underlined passages" in learner_client.get(previewed.url("preview_source")).text
    passage = "Heavy drills broke the hard granite"
    start = previewed.draft.text.index(passage)
    fields = {"passage": passage, "concept": "drills", "definition": passage, "difficulty": 2}
    learner_client.post(f"{previewed.url('preview_add')}?start={start}&end={start + 35}", fields)
    item = previewed.save().deck.items.get(front="drills")
    assert (item.tidbit.heading, item.citations.get().span.start) == ("Cliffs", start)


def test_headings_outlast_an_edit_and_a_typed_one_counts(previewed):
    lesson = previewed.save()
    previewed.revise(lesson, lesson.revision.text.replace("Zorsite", "\n\nLakes\n\nZorsite"))
    entries = previewed.save().deck.entries.order_by("position")
    assert [each.item.tidbit.heading for each in entries][7:] == [
        *("Cliffs", "Rivers", "Rivers", "Lakes", "Lakes")
    ]


def test_flashcards_keep_their_citations(previewed, learner_client, learner):
    previewed.post("preview_many", do="drop 1")
    page = learner_client.post(previewed.url("draft_to_deck"), follow=True).text
    assert "Added 8 cards to “Minerals”" in page
    assert not Draft.objects.exists()
    item = Item.objects.order_by("id").first()
    assert (
        item.note.fields
        == "{{c1::Zorgite}} is a mineral of the deepest places.\x1fMinerals › Cliffs"
    )
    assert Card.objects.filter(review_deck__name="Minerals").count() == 8
    source = learner_client.get(reverse("lessons:cited", args=[item.uuid])).text
    assert ">Zorgite is a mineral of the deepest places.</mark>" in source
    call_command("verify")


def test_the_same_flashcards_are_not_made_twice(wizard, learner_client):
    for _ in range(2):
        wizard.give("text", PROSE)
        wizard.choose()
        page = learner_client.post(wizard.url("draft_to_deck"), follow=True).text
    assert "Added 0 cards" in page
    assert (Item.objects.count(), Source.objects.count()) == (6, 1)


def test_a_text_goes_with_the_last_card_that_cites_it(previewed, learner_client, learner):
    learner_client.post(previewed.url("draft_to_deck"))
    for deck, left in ((make_lesson(learner).deck, 1), (learner.decks.get(name="Minerals"), 0)):
        entry = delete_deck(deck=deck, now=timezone.now())
        learner_client.post(reverse("library:empty_bin", args=[entry.uuid]))
        run_jobs()
        assert Source.objects.count() == left


def asked_in(session):
    cards = {card for step in session.options["agenda"] for card in step["cards"]}
    return set(Card.objects.filter(uuid__in=cards).values_list("item__front", flat=True))


def test_sections_are_learnt_in_order(learner, learner_client):
    lesson, now = make_lesson(learner, TEXT), timezone.now()
    assert asked_in(start_lesson(lesson=lesson, now=now)) == set(names("Caves"))
    for card in Card.objects.filter(item__front__in=names("Caves")):
        record_review(learner=learner, card_id=card.pk, rating=Rating.GOOD, now=now)
    asked = asked_in(start_lesson(lesson=lesson, now=now + timedelta(days=1)))
    assert asked & set(names("Cliffs"))
    assert asked.isdisjoint(names("Rivers"))
    page = learner_client.get(reverse("lessons:lesson", args=[lesson.deck.uuid]))
    assert [(each.title, p.total, p.new) for each, p in page.context["sections"]] == [
        *(("Caves", 4, 0), ("Cliffs", 4, 4), ("Rivers", 4, 4))
    ]


def test_any_section_can_be_studied_alone(learner, learner_client):
    lesson = make_lesson(learner, TEXT)
    for fields in ({}, {"section": 3}):
        learner_client.post(reverse("lessons:start", args=[lesson.deck.uuid]), fields)
    assert asked_in(learner.sessions.latest("id")) == set(names("Rivers"))


@given(st.lists(st.sampled_from(["", "", "", "A"]), max_size=80))
def test_sections_hold_every_tidbit_once(headings):
    sections = sections_under(headings)
    held = [index for section in sections for index in section.indexes]
    assert held == (list(range(len(headings))) if sections else [])
    assert all(0 < len(section.indexes) <= MAX_SECTION_TIDBITS for section in sections)
