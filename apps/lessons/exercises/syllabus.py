"""A lesson's tidbits in order, with what lies around each."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil

from django.db.models import Exists, OuterRef

from apps.content.models import Citation, Deck, Item
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from ..creation.lines import lines_in
from ..models import Form, Lesson
from .cues import Cue
from .gaps import bare, tokens

MOST_LINES_A_PASSAGE = 12
MOST_WORDS_A_PASSAGE = 100


def servable_cards(decks: Iterable[Deck | int]) -> CardQuerySet:
    """The decks' cards, less those suspended and those of a sourced lesson that cite nothing."""
    cited = Citation.objects.resolving().filter(item=OuterRef("item"))
    sourced = Lesson.objects.filter(deck__entries__item=OuterRef("item")).exclude(revision=None)
    cards = Card.objects.filter(item__entries__deck__in=decks, item__kind=Item.Kind.TIDBIT)
    return cards.exclude(status=Card.Status.SUSPENDED).filter(Exists(cited) | ~Exists(sourced))


@dataclass(frozen=True)
class Point:
    """A tidbit that may be asked."""

    card: Card
    index: int
    stanza: int | None
    difficulty: int

    @property
    def item(self) -> Item:
        return self.card.item

    @property
    def key(self) -> str:
        return str(self.card.uuid)


@dataclass(frozen=True)
class Passage:
    place: str
    points: list[Point]
    indexes: range
    """Of all its lines, with those that are not asked."""


class Syllabus:
    def __init__(self, lesson: Lesson) -> None:
        deck = lesson.deck
        self.lesson = lesson
        self.title = lesson.title or deck.name
        self.language = deck.back_language
        self.is_poem = lesson.form == Form.POEM
        servable = servable_cards([deck]).select_related("item", "policy")
        cards: dict[int | None, Card] = {card.item_id: card for card in servable}
        # A line that is dropped or not served is still part of the poem around it.
        self._lines = lines_in(lesson)
        self.lines = [line.text for line in self._lines]
        self.points = [
            Point(cards[line.item_id], index, line.stanza, line.difficulty or 2)
            for index, line in enumerate(self._lines)
            if line.item_id in cards
        ]
        self.by_key = {point.key: point for point in self.points}

    def prerequisites(self, point: Point) -> list[Point]:
        return self._prerequisites[point.card.item_id]

    def passage(self, point: Point) -> Passage:
        """Its stanza, or part of a long one. In prose, the tidbit alone."""
        if self.is_poem:
            return self._stanzas[point]
        return Passage(f"On “{point.item}”", [point], range(point.index, point.index + 1))

    def cues(self, points: Sequence[Point], indexes: range | None = None) -> list[Cue]:
        """The lines of a poem that are not asked with these: in their passage, or in `indexes`."""
        if not self.is_poem:
            return []
        asked = [point.index for point in points]
        return [
            Cue(text=self.lines[at], stanza=self._lines[at].stanza, place=bisect(asked, at))
            for at in indexes or self.passage(points[0]).indexes
            if at not in asked
        ]

    def lead_in(self, point: Point) -> str:
        """The lines before it: as many as it takes to leave no doubt about what follows."""
        lines, index = self._bare_lines, point.index
        rivals = [other for other, line in enumerate(lines) if line != lines[index]]
        for count in range(1, index + 1):
            line = lines[index - count]
            rivals = [other for other in rivals if other >= count and lines[other - count] == line]
            if not rivals:
                return "\n".join(self.lines[index - count : index])
        return "\n".join([f"“{self.title}” begins:", *self.lines[:index]])

    @cached_property
    def _bare_lines(self) -> list[str]:
        return [bare(line) for line in self.lines]

    @cached_property
    def _prerequisites(self) -> defaultdict[int, list[Point]]:
        by_item = {point.card.item_id: point for point in self.points}
        links = Item.prerequisites.through.objects.filter(from_item__entries__deck=self.lesson.deck)
        found = defaultdict(list)
        for item_id, needed in links.order_by("id").values_list("from_item", "to_item"):
            if needed in by_item:
                found[item_id].append(by_item[needed])
        return found

    @cached_property
    def _stanzas(self) -> dict[Point, Passage]:
        found: dict[Point, Passage] = {}
        by_index = {point.index: point for point in self.points}
        end = 0
        for number, lines in groupby(self._lines, key=lambda line: line.stanza or 1):
            texts = [line.text for line in lines]
            stanza, end = range(end, end + len(texts)), end + len(texts)
            words = sum(len(tokens(text)) for text in texts)
            parts = ceil(max(len(stanza) / MOST_LINES_A_PASSAGE, words / MOST_WORDS_A_PASSAGE))
            size = ceil(len(stanza) / parts)
            for start in range(0, len(stanza), size):
                part = stanza[start : start + size]
                numbers = f", lines {start + 1}–{start + len(part)}" if part != stanza else ""
                points = [by_index[index] for index in part if index in by_index]
                found |= dict.fromkeys(points, Passage(f"Stanza {number}{numbers}", points, part))
        return found
