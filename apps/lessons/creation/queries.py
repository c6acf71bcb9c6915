from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from apps.accounts.models import Learner
from apps.content.models import Citation, DeckItem, Item
from apps.content.models.sources import excerpt_of_span
from apps.content.search import matching
from apps.lessons.models import Draft, Lesson, Question, Statement
from apps.search.queries import SearchError, find_items
from apps.search.terms import plain_words

from .passages import Part, best_match

TIDBITS_FOUND = 20
SOURCES_FOUND = 10


@dataclass(frozen=True)
class Matches:
    entries: list[DeckItem]
    passages: list[tuple[Lesson, Part]]
    has_more: bool

    def __bool__(self) -> bool:
        return bool(self.entries or self.passages)


def lessons_of(learner: Learner) -> QuerySet[Lesson]:
    lessons = Lesson.objects.filter(deck__owner=learner, deck__bin_entry=None)
    return lessons.select_related("deck").order_by("-id")


def drafts_of(learner: Learner) -> QuerySet[Draft]:
    """A draft that revises a lesson in the bin waits there with it."""
    return learner.lesson_drafts.filter(lesson__deck__bin_entry=None)


def unfinished_drafts(learner: Learner) -> QuerySet[Draft]:
    return drafts_of(learner).exclude(stage=Draft.Stage.SAVED).order_by("-id")


def search_lessons(learner: Learner, query: str) -> Matches:
    """The tidbits that a search finds, and the lessons' current texts that hold its words."""
    nothing = Matches([], [], has_more=False)
    if not query.strip():
        return nothing
    try:
        tidbits = find_items(learner, query, timezone.now()).filter(kind=Item.Kind.TIDBIT)
    except SearchError:
        return nothing  # The list of words above these points at the mistake.
    held = DeckItem.objects.filter(item__in=tidbits).select_related("item", "deck")
    entries = list(held.order_by("-deck", "position")[: TIDBITS_FOUND + 1])
    words = plain_words(query)
    in_text = lessons_of(learner).filter(matching(words, "revision__search_text"))
    lessons = list(in_text[: SOURCES_FOUND + 1]) if words.strip() else []
    passages = [
        (lesson, best_match(lesson.revision.text, words))
        for lesson in lessons[:SOURCES_FOUND]
        if lesson.revision
    ]
    has_more = len(entries) > TIDBITS_FOUND or len(lessons) > SOURCES_FOUND
    return Matches(entries[:TIDBITS_FOUND], passages, has_more)


def entries_of(lesson: Lesson) -> QuerySet[DeckItem]:
    citations = Prefetch("item__citations", Citation.objects.resolving())
    entries = lesson.deck.entries.select_related("item__tidbit").prefetch_related(citations)
    return entries.order_by("position")


def questions_of(lesson: Lesson) -> QuerySet[Question]:
    statements = Statement.objects.annotate(excerpt=excerpt_of_span()).order_by("id")
    return (
        lesson.questions.select_related("run")
        .defer("run__input", "run__requests", "run__responses")
        .prefetch_related(Prefetch("statements", statements))
        .order_by("-id")
    )
