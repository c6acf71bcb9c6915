from dataclasses import replace

import pytest

from apps.content.models import Citation, Deck, SourceRevision
from apps.lessons.creation.stored import content_of
from apps.lessons.creation.writing import update_lesson, write_lesson
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from tests.factories import review
from tests.lessons.world import POEM, PROSE, TERMS, content_for, make_lesson


def test_a_poems_tidbits_are_its_lines_each_depending_on_the_one_before(learner):
    lesson = make_lesson(learner)

    assert (lesson.form, lesson.title, lesson.author) == ("poem", "Hope", "Emily Dickinson")
    entries = lesson.deck.entries.order_by("position")
    assert [entry.stanza for entry in entries] == [1, 1, 1, 1, 2, 2, 2, 2]
    second = entries[1].item
    assert second.citations.with_excerpts().get().excerpt == "That perches in the soul,"
    assert second.prerequisites.get().front == "feathers"


@pytest.mark.parametrize(("text", "count"), [(POEM, 8), (PROSE, 6), (TERMS, 5)])
def test_a_lesson_reads_back_as_it_was_written(learner, text, count):
    assert content_of(make_lesson(learner, text)) == content_for(text)
    assert Card.objects.count() == Citation.objects.resolving().count() == count


@pytest.mark.parametrize("spans", [(), ((5, 5),), ((0, 9999),)])
def test_nothing_is_written_if_a_tidbit_lacks_sound_evidence(learner, now, spans):
    content = content_for(POEM)
    content = replace(content, tidbits=(replace(content.tidbits[0], spans=spans),))

    with pytest.raises(ValueError, match="cites"):
        write_lesson(owner=learner, name="Hope", content=content, now=now, goal="verbatim")

    assert (Deck.objects.count(), SourceRevision.objects.count()) == (0, 0)


def test_an_update_makes_a_revision_and_keeps_the_history_of_unchanged_lines(learner, now):
    lesson = make_lesson(learner)
    for card in Card.objects.all():
        review(card, Rating.GOOD, now)

    content = content_for(POEM.replace("in the soul", "within the soul"))
    update_lesson(lesson=lesson, content=content, now=now)
    lesson.refresh_from_db()

    cards = Card.objects.order_by("item__entries__position")
    assert [card.reviews for card in cards] == [1, 0, 1, 1, 1, 1, 1, 1]
    assert SourceRevision.objects.get(number=1).text == POEM
    assert (lesson.revision.number, content_of(lesson)) == (2, content)
