from dataclasses import replace
from hashlib import blake2b

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.accounts.operations import forget_learner
from apps.classes.models import CopiedItem
from apps.content.models import BinEntry, Citation
from apps.lessons.creation.editing import with_pairings, with_tidbit, without
from apps.lessons.creation.revising.revision import revised
from apps.lessons.creation.stored import binned_of, content_of
from apps.lessons.creation.values import TidbitDraft
from apps.lessons.creation.writing import update_lesson
from apps.lessons.exercises.syllabus import Syllabus
from apps.lessons.models import Lesson
from apps.llm.models import GenerationRun
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.practice.models import Attempt
from tests.classes.world import copy_for
from tests.factories import empty_the_bin, review
from tests.lessons.study.playing import play, start
from tests.lessons.world import POEM, PROSE, TERMS, content_for, make_lesson
from tests.llm.world import populate as make_runs
from tests.worker import run_jobs

FIRST_LINE = "Hope is the thing with feathers"


@pytest.fixture
def update(learner_client):
    """Takes the updates as a learner does, and returns the page that described them."""

    def update(deck, **fields):
        url = reverse("classes:updates", args=[deck.uuid])
        page = learner_client.get(url)
        fields["version"] = page.context["version"]
        assert learner_client.post(url, fields).status_code == 302
        call_command("verify")
        return page.text

    return update


def content(deck):
    return content_of(Lesson.objects.get(deck=deck))


def rewrite(deck, new, now):
    update_lesson(lesson=deck.lesson, content=new, now=now)


def own_tidbit(text, passage):
    span = (text.index(passage), text.index(passage) + len(passage))
    return TidbitDraft(f"own {passage}", passage, "my words", spans=(span,), by_hand=True)


def test_a_copy_says_the_same_and_outlives_the_forgotten_owner(learner, other_learner, now):
    lesson = make_lesson(other_learner, goal="understand", minutes=10)
    expected = content_of(lesson)
    make_runs(other_learner)
    lesson.deck.items.update(run=GenerationRun.objects.first())
    deck = copy_for(learner, lesson.deck).deck
    forget_learner(learner=other_learner, now=now)
    run_jobs()

    assert GenerationRun.objects.count() == 0
    assert content(deck) == expected
    assert (deck.lesson.goal, deck.lesson.minutes) == ("understand", 10)
    assert Citation.objects.resolving().count() == 8


def test_a_copied_tidbit_is_still_marked_as_a_models(learner, learner_client, other_learner, now):
    deck = make_lesson(other_learner, PROSE).deck
    held = content(deck)
    rewrite(deck, with_tidbit(held, replace(held.tidbits[0], by_model=True)), now)
    copy = copy_for(learner, deck).deck
    rows = learner_client.get(reverse("lessons:lesson", args=[copy.uuid])).text.split("tidbit-row")
    assert [">AI<" in row for row in rows[1:3]] == [True, False]


def test_the_lesson_page_leads_to_sharing_and_updates(learner, learner_client, other_learner):
    deck = copy_for(learner, make_lesson(other_learner).deck).deck
    page = learner_client.get(reverse("lessons:lesson", args=[deck.uuid])).text
    assert reverse("classes:share", args=[deck.uuid]) in page
    assert reverse("classes:updates", args=[deck.uuid]) in page


def test_a_new_text_is_a_new_revision_and_keeps_progress(learner, other_learner, update, now):
    original = make_lesson(other_learner).deck
    deck = copy_for(learner, original).deck
    review(learner.cards.get(item__back=FIRST_LINE), Rating.GOOD, now)
    rewrite(original, content_for(POEM.replace("sore must", "fierce must")), now)

    assert "The source text has a new revision" in update(deck)
    assert content(deck) == content(original)
    assert Lesson.objects.get(deck=deck).revision.number == 2
    assert learner.cards.get(item__back=FIRST_LINE).reviews == 1
    assert "up to date</h2>" in update(deck)


def test_own_tidbits_follow_their_passage_or_are_said_to_go(learner, other_learner, update, now):
    original = make_lesson(other_learner, PROSE).deck
    deck = copy_for(learner, original).deck
    mine = content(deck)
    for passage in ("red and blue light", "replaces the water"):
        mine = with_tidbit(mine, own_tidbit(mine.text, passage))
    rewrite(deck, mine, now)
    text = PROSE.replace("A chloroplast is", "In short, a chloroplast is").partition(" Xylem")[0]
    rewrite(original, content_for(text.replace("Chlorophyll is a", "Chlorophyll is the")), now)

    assert "replaces the water" in update(deck).partition("Without a passage")[2]
    after = content(deck)
    assert [after.quote(each) for each in after.tidbits if each.by_hand] == ["red and blue light"]


def test_edited_and_dropped_lines_stay_so(learner, other_learner, update, now):
    original = make_lesson(other_learner).deck
    deck = copy_for(learner, original).deck
    first, second, *_ = content(deck).tidbits
    mine = with_tidbit(content(deck), replace(first, notes="mine"))
    rewrite(deck, without(mine, [second.origin]), now)
    theirs = content(original)
    noted = tuple(replace(each, notes="theirs") for each in theirs.tidbits)
    rewrite(original, replace(theirs, tidbits=noted), now)

    update(deck)
    tidbits = content(deck).tidbits
    assert [each.notes for each in tidbits] == ["mine"] + ["theirs"] * 6
    assert tidbits[1].depends_on == (first.origin,)


def test_an_edited_text_stays_until_the_original_has_a_new_one(learner, other_learner, update, now):
    original = make_lesson(other_learner).deck
    deck = copy_for(learner, original).deck
    mine = content_for(POEM.replace("little bird", "tiny bird"))
    rewrite(deck, mine, now)
    assert "up to date</h2>" in update(deck)
    assert content(deck) == mine

    rewrite(original, content_for(POEM.replace("so many", "us all")), now)
    assert "replaces your text" in update(deck)
    assert content(deck) == content(original)


def test_a_lesson_with_no_source_is_copied_and_updated(learner, other_learner, update, now):
    original = make_lesson(other_learner).deck
    Lesson.objects.update(revision=None)
    Citation.objects.all().delete()
    original.refresh_from_db()
    deck = copy_for(learner, original).deck
    rewrite(original, with_tidbit(content(original), TidbitDraft("new", "gale", "wind")), now)
    update(deck)
    assert (deck.items.count(), learner.sources.count()) == (9, 0)


def edit_text(deck, text, now, *, undoing_pairings=False):
    lesson = Lesson.objects.get(deck=deck)
    preview = revised(content_of(lesson), content_for(text, lesson.form), binned_of(lesson))
    undone = {each.old.origin for each in preview.pairings if undoing_pairings}
    preview = with_pairings(preview, undone, are_paired=False)
    rewrite(deck, without(preview.content, preview.dropped), now)


def edit_tidbit(deck, index, now, **fields):
    held = content(deck)
    rewrite(deck, with_tidbit(held, replace(held.tidbits[index], by_hand=True, **fields)), now)


def build_on(deck, index, others, now):
    tidbits = content(deck).tidbits
    edit_tidbit(deck, index, now, depends_on=tuple(tidbits[each].origin for each in others))


def drop(deck, index, now):
    held = content(deck)
    rewrite(deck, without(held, [held.tidbits[index].origin]), now)


def links(deck):
    pairs = deck.items.exclude(prerequisites=None).filter(prerequisites__bin_entry=None)
    return sorted(pairs.values_list("front", "prerequisites__front"))


def reviews(deck):
    return list(deck.entries.order_by("position").values_list("item__cards__reviews", flat=True))


@pytest.fixture
def copied(learner, other_learner, now):
    """An original, and the learner's copy with one review of each tidbit."""

    def copied(text=POEM):
        original = make_lesson(other_learner, text).deck
        deck = copy_for(learner, original).deck
        for card in learner.cards.all():
            review(card, Rating.GOOD, now)
        return original, deck

    return copied


def test_an_update_loses_no_attempt(copied, update, now):
    original, deck = copied()
    play(start(deck.lesson))
    attempts = Attempt.objects.count()
    edit_text(original, POEM.replace("feathers", "feathers,").replace("That perch", "It sing"), now)
    edit_text(original, content(original).text.replace("And never stops at all,\n", ""), now)

    update(deck)

    assert (Attempt.objects.count(), deck.items.count()) == (attempts, 7)


def test_a_reworded_line_keeps_the_members_history_and_edits(copied, update, now):
    original, deck = copied()
    edit_tidbit(deck, 1, now, concept="perches", notes="mine")
    edit_text(original, POEM.replace("in the soul", "within the soul"), now)

    changed = update(deck).partition("Changed")[2]

    assert changed.index("perches within the soul,") < changed.index("perches in the soul,")
    line = content(deck).tidbits[1]
    assert (line.concept, line.notes) == ("perches", "mine")
    assert (line.definition, reviews(deck)) == ("That perches within the soul,", [1] * 8)
    assert "up to date</h2>" in update(deck)


def test_a_members_key_word_that_leaves_its_line_gives_way(copied, update, now):
    original, deck = copied()
    edit_tidbit(deck, 1, now, concept="perches")
    edit_text(original, POEM.replace("perches in", "lives in"), now)

    update(deck)

    assert content(deck).tidbits[1].concept == "soul"


def test_a_pairing_that_the_owner_undid_is_undone_in_the_copy(copied, update, now):
    original, deck = copied()
    edit_text(original, POEM.replace("in the soul", "within the soul"), now, undoing_pairings=True)

    update(deck, keep_removed="on")

    assert reviews(deck) == [1, 0, 1, 1, 1, 1, 1, 1]


def test_a_line_that_the_original_has_as_a_new_item_is_known_by_its_words(
    copied, other_learner, update, now
):
    original, deck = copied()
    drop(deck, 5, now)
    rewrite(original, content_for(POEM.replace("in the", "within the").replace("sore", "so")), now)
    empty_the_bin(other_learner)

    update(deck)

    assert reviews(deck) == [1] * 7
    assert content(deck).tidbits[1].definition == "That perches within the soul,"
    assert "up to date</h2>" in update(deck)


def test_a_line_that_the_owner_drops_is_a_cue_and_returns_with_its_history(copied, update, now):
    original, deck = copied()
    drop(original, 1, now)

    assert "These go to the bin" in update(deck)
    syllabus = Syllabus(Lesson.objects.get(deck=deck))
    assert syllabus.lead_in(syllabus.points[1]) == "That perches in the soul,"

    restore(entry=original.owner.bin_entries.get(), now=now)
    update(deck)
    assert (reviews(deck), BinEntry.objects.count()) == ([1] * 8, 0)


def test_a_line_that_an_update_removed_can_be_restored(copied, learner_client, update, now):
    original, deck = copied()
    edit_text(original, POEM.replace("That perches in the soul,\n", ""), now)
    update(deck)

    assert "Undo" in learner_client.get(reverse("lessons:lesson", args=[deck.uuid])).text
    restore(entry=deck.owner.bin_entries.get(), now=now)

    assert (content(deck).text, reviews(deck)) == (POEM, [1] * 8)


def test_builds_on_is_merged_three_ways(copied, update, now):
    original, deck = copied(TERMS)
    build_on(deck, 2, [1], now)
    build_on(original, 4, [3], now)

    assert "Will build on <bdi>isotope" in update(deck)

    assert links(deck) == [("catalyst", "isotope"), ("ion", "molecule"), ("molecule", "atom")]
    assert "up to date</h2>" in update(deck)


def test_when_both_change_builds_on_the_members_stands(copied, update, now):
    original, deck = copied(TERMS)
    build_on(deck, 4, [0], now)
    build_on(original, 4, [3], now)

    assert "Kept as you edited them" in update(deck)
    assert ("catalyst", "atom") in links(deck)
    assert ("catalyst", "isotope") not in links(deck)


def test_deleting_a_tidbit_is_no_edit_of_those_that_build_on_it(copied, update, now):
    original, deck = copied(TERMS)
    drop(deck, 0, now)
    assert "up to date</h2>" in update(deck)
    build_on(original, 2, [0, 1], now)
    drop(original, 1, now)

    assert "Kept as you edited them" not in update(deck)
    assert [each.concept for each in content(deck).tidbits] == ["ion", "isotope", "catalyst"]


def test_marks_from_before_builds_on_had_one_still_tell_who_edited_what(copied, update, now):
    original, deck = copied(TERMS)
    for item, t in zip(deck.items.order_by("id"), content(deck).tidbits, strict=True):
        parts = [t.concept, t.definition], [t.notes], [t.tags], [t.difficulty], [(), ""]
        marks = (blake2b(repr(part).encode(), digest_size=6).hexdigest() for part in parts)
        CopiedItem.objects.filter(item=item).update(marks=" ".join(marks))
    build_on(deck, 2, [1], now)
    build_on(original, 4, [3], now)
    edit_tidbit(original, 0, now, notes="theirs")
    drop(original, 3, now)
    build_on(original, 3, [0], now)

    assert "Kept as you edited them" not in update(deck)

    assert [each.notes for each in content(deck).tidbits] == ["theirs", "", "", ""]
    assert links(deck) == [("catalyst", "atom"), ("ion", "molecule"), ("molecule", "atom")]
    assert max(len(each.marks) for each in CopiedItem.objects.all()) == 59
