from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.content.models import BinEntry
from apps.lessons.creation.drafting import start_draft
from apps.lessons.creation.editing import with_tidbit
from apps.lessons.creation.operations import delete_tidbit
from apps.lessons.creation.revising.revision import revised
from apps.lessons.creation.stored import content_of
from apps.lessons.creation.values import TidbitDraft
from apps.lessons.models import Draft
from apps.lessons.study.queries import tidbit_records
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from apps.practice.models import Attempt
from tests.factories import review
from tests.lessons.study.playing import play, start, start_only
from tests.lessons.world import POEM, PROSE, TERMS, content_for, make_lesson

REWORDED = POEM.replace("in the soul", "within the soul")


@pytest.fixture
def poem(learner, now):
    lesson = make_lesson(learner)
    for card in Card.objects.all():
        review(card, Rating.GOOD, now)
    return lesson


def said(page):
    return " ".join(page.split())


def reviews():
    cards = Card.objects.order_by("item__entries__position")
    return dict(cards.values_list("item__front", "reviews"))


def test_editing_prose_keeps_the_history_of_unchanged_passages(wizard, learner, now):
    lesson = make_lesson(learner, PROSE)
    for card in Card.objects.all():
        review(card, Rating.GOOD, now)
    old = "Chlorophyll is a green pigment that absorbs red and blue light."
    text = PROSE.replace(old, "Phloem is a tissue that carries sugar down the stem.")

    page = wizard.revise(lesson, text)
    assert "5 unchanged, with progress kept; 1 new; 1 to go to the bin" in said(page)

    lesson = wizard.save()
    assert list(reviews().items())[:2] == [("Phloem", 0), ("chloroplast", 1)]
    content = content_of(lesson)
    assert [content.quote(each) for each in content.tidbits] == [
        t.definition for t in content.tidbits
    ]
    assert [each.text for each in lesson.revision.source.revisions.order_by("number")] == [
        PROSE,
        text,
    ]


def test_a_repeated_word_is_still_cited_where_the_learner_selected_it():
    before, after = content_for(PROSE), content_for(PROSE.replace("green", "bright green"))
    start = PROSE.rindex("stoma")
    mine = TidbitDraft("mine", "pore", "A hole", spans=((start, start + 5),))

    lesson = revised(with_tidbit(before, mine), after).content

    assert lesson.tidbit("mine").spans == ((start + 7, start + 12),)


def test_a_dropped_entry_does_not_come_back(wizard, learner, now):
    lesson = make_lesson(learner, TERMS)
    delete_tidbit(lesson=lesson, origin=content_of(lesson).tidbits[2].origin, now=now)

    wizard.revise(lesson, f"{TERMS}\nbase - a substance that accepts protons")
    wizard.save()

    assert list(reviews()) == ["atom", "molecule", "isotope", "catalyst", "base"]


def test_a_revision_does_not_overwrite_a_change_made_meanwhile(wizard, learner, now):
    lesson = make_lesson(learner, POEM)
    wizard.revise(lesson, POEM.replace("warm", "so warm"))
    delete_tidbit(lesson=lesson, origin=content_of(lesson).tidbits[0].origin, now=now)

    assert "The lesson changed meanwhile" in wizard.post("preview")

    lesson = wizard.save()
    assert (lesson.revision.number, lesson.deck.items.count()) == (2, 7)


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [("feathers", "feathers,", 8), ("Hope is the thing with feathers\n", "", 7)],
)
def test_correcting_the_first_line_loses_no_attempt_and_no_mastery(
    wizard, learner, now, time_machine, old, new, kept
):
    lesson = make_lesson(learner)
    for _ in range(4):
        play(start_only(lesson, "recite"))
        play(start(lesson))
        time_machine.shift(timedelta(days=3))
    wizard.client.force_login(learner)
    attempts, before = Attempt.objects.count(), tidbit_records(lesson)

    wizard.revise(lesson, POEM.replace(old, new))
    after = tidbit_records(wizard.save())

    assert Attempt.objects.count() == attempts
    assert [each.phase_label for each in after.values()] == ["Mastered"] * kept
    assert after.items() <= before.items()
    call_command("verify")


def test_the_preview_shows_a_pairing_which_can_be_undone_and_made_again(wizard, poem):
    page = said(wizard.revise(poem, REWORDED))
    assert "7 unchanged and 1 reworded, with progress kept; 0 new; 0 to go" in page
    assert page.index("within the soul,") < page.index("perches in the soul,")
    wizard.row(1, concept="perches", notes="mine", difficulty=2)

    assert "7 unchanged, with progress kept; 1 new; 1 to go" in said(wizard.row(1, paired="no"))
    assert "mine" in wizard.row(1, paired="yes")

    wizard.save()
    assert (reviews()["perches"], BinEntry.objects.count()) == (1, 0)


def test_an_undone_pairing_bins_the_old_line_and_makes_a_new_one(wizard, poem):
    wizard.revise(poem, REWORDED)
    wizard.row(1, paired="no")

    page = wizard.post("preview")

    assert "moved 1 line to the bin" in page
    assert "Undo" in page
    assert list(reviews().values()) == [1, 0, 1, 1, 1, 1, 1, 1]
    assert Card.with_bin.get(item__back="That perches in the soul,").reviews == 1


def test_going_back_to_a_revisions_text_keeps_what_was_chosen(wizard, poem):
    wizard.revise(poem, REWORDED)
    wizard.row(1, paired="no")
    wizard.row(2, concept="tune", notes="mine", difficulty=2)
    wizard.row(3, dropped="yes")

    wizard.post("draft_text", text=REWORDED.replace("stops", "ends").replace("sings", "hums"))

    tidbits = content_of(wizard.save()).tidbits
    assert list(reviews().values()) == [1, 0, 1, 1, 1, 1, 1]
    assert (tidbits[2].notes, tidbits[2].definition[:8]) == ("mine", "And hums")
    assert tidbits[3].definition == "And sweetest in the gale is heard;"


def test_a_second_revision_does_not_discard_an_unfinished_one_unasked(wizard, poem):
    wizard.revise(poem, REWORDED)
    first, url = wizard.draft, reverse("lessons:revise", args=[poem.deck.uuid])

    wizard.revise(poem, REWORDED)
    page = wizard.client.post(url, {"text": POEM + " Indeed."}).text

    assert "You have an unfinished edit" in page
    assert "Indeed." in page
    assert Draft.objects.get() == first
    wizard.revise(poem, POEM + " Indeed.", replacing=first.uuid)
    assert Draft.objects.get().text.endswith("Indeed.")


def test_a_revision_waits_for_room_like_any_draft(wizard, poem, learner, now):
    for _ in range(10):
        start_draft(owner=learner, now=now, kind="text", given=TERMS)

    page = wizard.client.post(reverse("lessons:revise", args=[poem.deck.uuid]), {"text": REWORDED})

    assert "no room for another" in page.text
    assert "within the soul" in page.text
    assert Draft.objects.filter(lesson=None).count() == Draft.objects.count() == 10
