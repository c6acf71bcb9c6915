from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.content.models import BinEntry, Item, Source
from apps.lessons.creation.editing import with_tidbit
from apps.lessons.creation.operations import delete_tidbit, save_tidbit
from apps.lessons.creation.stored import content_of
from apps.lessons.creation.values import LessonContent, TidbitDraft
from apps.lessons.creation.writing import write_lesson
from apps.lessons.models import Draft, Lesson
from apps.memory.models import Card
from apps.memory.operations.binning import delete_deck, delete_items
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.practice.models import Judgement
from tests.factories import empty_the_bin, review
from tests.lessons.study.playing import question, right_answer, start_only
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson, populate

SOUL = "That perches in the soul,"


@pytest.fixture
def studied(learner, now):
    def studied(text=POEM):
        lesson = make_lesson(learner, text)
        for card in Card.objects.all():
            review(card, Rating.GOOD, now)
        return lesson

    return studied


def content():
    return content_of(Lesson.objects.get())


def reviews():
    return [card.reviews for card in Card.objects.order_by("item__entries__position")]


def drop(lesson, index, now):
    return delete_tidbit(lesson=lesson, origin=content().tidbits[index].origin, now=now)


def edit(wizard, text):
    wizard.revise(Lesson.objects.get(), text)
    wizard.save()


def restore_all(now):
    entries = BinEntry.objects.order_by("id")
    notes = [note for entry in entries for note in restore(entry=entry, now=now)]
    call_command("verify")
    return notes


def empty(learner):
    empty_the_bin(learner)


def bring_back(client, lesson):
    page = client.get(reverse("lessons:lesson", args=[lesson.deck.uuid]))
    [line] = [line for line, entry, *_ in page.context["rows"] if entry is None]
    fields = {"revision": page.context["revision"].number, "start": line.start}
    url = reverse("lessons:bring_back", args=[lesson.deck.uuid])
    return [client.post(url, fields, follow=True).text for _ in range(2)]


def test_a_deleted_lesson_is_nowhere_until_it_is_restored_whole(wizard, studied, now):
    lesson, client = studied(), wizard.client
    wizard.revise(lesson, POEM + " Indeed.")
    before, address = content(), reverse("lessons:lesson", args=[lesson.deck.uuid])

    page = client.post(reverse("lessons:delete", args=[lesson.deck.uuid]), follow=True).text

    assert ("to the bin" in page, "Undo" in page, "Unfinished" in page) == (True, True, False)
    for name in ("board:today", "library:index", "library:items"):
        assert "Dickinson" not in client.get(reverse(name), {"q": "feathers"}).text
    assert {client.get(url).status_code for url in (address, wizard.url("draft"))} == {404}
    assert restore_all(now) == []
    assert (content(), reviews()) == (before, [1] * 8)
    assert "Save lesson" in wizard.page()


def test_emptying_the_bin_takes_a_lessons_text_and_answers_and_no_others(learner, now):
    populate(learner)
    lesson, _ = Lesson.objects.get(), make_lesson(learner)
    delete_tidbit(lesson=lesson, origin=content_of(lesson).tidbits[0].origin, now=now)
    delete_deck(deck=lesson.deck, now=now)

    empty(learner)

    assert (Item.with_bin.count(), Source.objects.count(), Lesson.objects.count()) == (8, 1, 1)
    assert Draft.objects.count() == 1


def test_a_restored_tidbit_has_its_links_both_ways_after_other_edits(studied, now):
    lesson = studied(PROSE)
    before = content()
    assert before.tidbits[2].depends_on
    assert before.tidbits[2].origin in before.tidbits[3].depends_on
    drop(lesson, 2, now)
    noted = replace(content().tidbits[0], notes="mine")
    save_tidbit(lesson=lesson, tidbit=noted, now=now)

    assert restore_all(now) == []
    assert [set(each.depends_on) for each in content().tidbits] == [
        set(each.depends_on) for each in before.tidbits
    ]
    assert content().tidbits[0] == with_tidbit(before, noted).tidbits[0]


def test_with_no_source_a_restored_tidbit_comes_before_what_builds_on_it(learner, now):
    tidbits = [TidbitDraft(name, name, "x") for name in "abc"]
    tidbits.append(TidbitDraft("d", "d", "x", depends_on=("c",)))
    topic = LessonContent("prose", "", tuple(tidbits))
    lesson = write_lesson(owner=learner, name="Topic", content=topic, now=now, goal="exam")
    entry = drop(lesson, 2, now)
    drop(lesson, 0, now)

    restore(entry=entry, now=now)

    assert [(t.origin, t.depends_on) for t in content().tidbits[1:]] == [("c", ()), ("d", ("c",))]


def test_a_restored_line_is_cited_in_the_current_text_even_if_reworded(wizard, studied, now):
    lesson = studied()
    drop(lesson, 1, now)
    edit(wizard, POEM.replace("in the soul", "within the soul").replace("Hope is", "Oh, hope is"))
    assert reviews() == [1] * 7

    assert restore_all(now) == []

    first, second, third, *_ = content().tidbits
    assert (second.definition, reviews()) == ("That perches within the soul,", [1] * 8)
    assert (second.depends_on, third.depends_on) == ((first.origin,), (second.origin,))


@pytest.mark.parametrize(
    ("text", "passage", "noun"),
    [
        (POEM, "Hope is the thing with feathers\n", "1 line"),
        (POEM, "\nAnd never stops at all,", "1 line"),
        (POEM, "And sweetest in the gale is heard;\n", "1 line"),
        (POEM, POEM[POEM.index("\n\nAnd sweetest") :], "4 lines"),
        (TERMS, "ion - an atom that carries a charge\n", "1 term"),
        (PROSE, " Transpiration is the loss of water through each open stoma.", "1 passage"),
    ],
    ids=["first", "end of stanza", "start of stanza", "stanza", "entry", "sentence"],
)
def test_restoring_puts_a_lost_passage_back_where_it_was(wizard, studied, now, text, passage, noun):
    studied(text)
    before = content()
    edit(wizard, text.replace(passage, ""))

    [note] = restore_all(now)

    assert f"no longer had {noun}, which a new revision has put back" in note
    assert (content().text, Lesson.objects.get().revision.number) == (text, 3)
    assert [(t.origin, t.spans, t.stanza, set(t.depends_on)) for t in content().tidbits] == [
        (t.origin, t.spans, t.stanza, set(t.depends_on)) for t in before.tidbits
    ]
    assert set(reviews()) == {1}


def test_restoring_the_old_half_of_an_undone_pairing_keeps_both_lines(wizard, studied, now):
    wizard.revise(studied(), POEM.replace("in the soul", "within the soul"))
    wizard.row(1, paired="no")
    wizard.save()

    restore_all(now)

    lines = [each.definition for each in content().tidbits[1:3]]
    assert (lines, reviews()[1:3]) == ([SOUL, "That perches within the soul,"], [1, 0])


@pytest.mark.parametrize(
    ("text", "passage"),
    [(POEM, f"{SOUL}\n"), (TERMS, TERMS[:39]), (PROSE, PROSE[25:89])],
    ids=["poem", "list", "prose"],
)
def test_a_passage_typed_in_again_returns_with_its_history(wizard, studied, text, passage):
    studied(text)
    before = content()
    edit(wizard, text.replace(passage, ""))

    assert "1 back from the bin" in wizard.revise(Lesson.objects.get(), text)
    wizard.save()

    assert (reviews(), BinEntry.objects.count()) == ([1] * len(before.tidbits), 0)
    assert [set(t.depends_on) for t in content().tidbits] == [
        set(t.depends_on) for t in before.tidbits
    ]


@pytest.mark.parametrize("text", [POEM, TERMS, PROSE], ids=["poem", "list", "prose"])
def test_a_deleted_tidbit_stays_in_the_bin_when_the_text_is_edited(wizard, studied, now, text):
    drop(studied(text), 0, now)
    count = len(reviews())

    edit(wizard, text.replace(" the ", " that ", 1).replace("green", "dark green"))

    assert (len(reviews()), BinEntry.objects.count()) == (count, 1)


@pytest.mark.parametrize(("is_emptied", "history"), [(False, 1), (True, 0)])
def test_a_dropped_line_is_brought_back_once(learner_client, studied, now, is_emptied, history):
    lesson = studied()
    delete_items(learner=lesson.deck.owner, items=Item.objects.filter(back=SOUL), now=now)
    if is_emptied:
        empty(lesson.deck.owner)

    first, second = bring_back(learner_client, lesson)

    assert "is back, and will be tested" in first
    assert "back already" in second
    assert (content().tidbits[1].definition, reviews()[:3]) == (SOUL, [1, history, 1])
    call_command("verify")


@pytest.mark.parametrize("template", ["line_prompt", "cold_open"])
def test_an_answer_for_a_lesson_in_the_bin_is_logged(learner_client, learner, now, template):
    lesson = make_lesson(learner)
    exercise = question(start_only(lesson, template))
    delete_deck(deck=lesson.deck, now=now)

    url = reverse("practice:answer", args=[exercise.uuid])
    page = learner_client.post(url, right_answer(exercise), follow=True)

    assert (page.status_code, "Hope is the thing with feathers" in page.text) == (200, True)
    verdicts = Judgement.objects.filter(attempt__exercise=exercise).values_list("verdict")
    assert set(verdicts) == {("correct",)}
    assert Card.with_bin.get(item__front="feathers").reviews == 1
