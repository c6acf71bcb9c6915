"""A lesson's tidbits in order, with what lies around each."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import groupby
from math import ceil

from django.db.models import Exists, OuterRef

from apps.content.models import Citation, Deck, Item
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from ..creation.lines import lines_in, sections_in
from ..models import Form, Lesson
from .cues import Cue
from .gaps import bare, tokens

MOST_LINES_A_PASSAGE = 12
MOST_WORDS_A_PASSAGE = 100
STANZAS_CACHED = 64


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
    """Given `now`, a tidbit that is buried then is not asked."""

    def __init__(self, lesson: Lesson, now: datetime | None = None) -> None:
        deck = lesson.deck
        self._day = deck.owner.study_day(now) if now else None
        self.lesson = lesson
        self.title = lesson.title or deck.name
        self.language = deck.back_language
        self.is_poem = lesson.form == Form.POEM
        # A line that is dropped or not served is still part of the poem around it.
        self._lines = lines_in(lesson)
        self.sections = sections_in(lesson, self._lines)
        self.lines = [line.text for line in self._lines]
        self._index_of = {line.item_id: index for index, line in enumerate(self._lines)}
        self._cards: dict[int | None, Card | None] = {None: None}
        """By item id, as far as they have been read. None for what may not be asked."""

    @cached_property
    def points(self) -> list[Point]:
        """All of them, which is slow in a long lesson. An exercise needs only a few."""
        self._cards = dict.fromkeys([*self._index_of, None])
        self._read(servable_cards([self.lesson.deck]))
        return self.points_at(range(len(self._lines)))

    def points_at(self, indexes: Sequence[int]) -> list[Point]:
        """Those of these lines that may be asked."""
        lines = {index: self._lines[index] for index in indexes}
        if unread := {line.item_id for line in lines.values() if line.item_id not in self._cards}:
            self._cards |= dict.fromkeys(unread)
            self._read(servable_cards([self.lesson.deck]).filter(item__in=unread))
        return [
            Point(card, index, line.stanza, line.difficulty or 2)
            for index, line in lines.items()
            if (card := self._cards[line.item_id])
        ]

    def by_key(self, keys: Iterable[str]) -> dict[str, Point]:
        """Those of these cards that may be asked."""
        cards = Card.objects.filter(uuid__in=keys)
        points = self._points_of(cards.values_list("item", flat=True))
        return {point.key: point for point in points}

    def near(self, point: Point, reach: int) -> list[Point]:
        start, stop = max(point.index - reach, 0), point.index + reach + 1
        return self.points_at(range(start, min(stop, len(self._lines))))

    def prerequisites(self, point: Point) -> list[Point]:
        return self._points_of(self._prerequisites[point.card.item_id])

    def passage(self, point: Point) -> Passage:
        """Its stanza, or part of a long one. In prose, the tidbit alone."""
        if not self.is_poem:
            return Passage(f"On “{point.item}”", [point], range(point.index, point.index + 1))
        stanza = self._stanzas[point.index]
        size = _lines_per_passage(tuple(self.lines[stanza.start : stanza.stop]))
        start = (point.index - stanza.start) // size * size
        part = stanza[start : start + size]
        numbers = f", lines {start + 1}–{start + len(part)}" if part != stanza else ""
        return Passage(f"Stanza {point.stanza or 1}{numbers}", self.points_at(part), part)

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
    def _prerequisites(self) -> defaultdict[int, list[int]]:
        links = Item.prerequisites.through.objects.filter(from_item__entries__deck=self.lesson.deck)
        found = defaultdict(list)
        for item_id, needed in links.order_by("id").values_list("from_item", "to_item"):
            found[item_id].append(needed)
        return found

    @cached_property
    def _stanzas(self) -> list[range]:
        """For each line, the indexes of its stanza."""
        found: list[range] = []
        for _, lines in groupby(self._lines, key=lambda line: line.stanza or 1):
            count = len(list(lines))
            found += [range(len(found), len(found) + count)] * count
        return found

    def _points_of(self, item_ids: Iterable[int]) -> list[Point]:
        return self.points_at([self._index_of[pk] for pk in item_ids if pk in self._index_of])

    def _read(self, cards: CardQuerySet) -> None:
        if self._day is not None:
            cards = cards.exclude(buried_until__gt=self._day)
        self._cards |= {card.item_id: card for card in cards.select_related("item", "policy")}


@lru_cache(maxsize=STANZAS_CACHED)
def _lines_per_passage(stanza: tuple[str, ...]) -> int:
    """Cached, since a poem of thousands of lines may be all one stanza."""
    words = sum(len(tokens(line)) for line in stanza)
    parts = ceil(max(len(stanza) / MOST_LINES_A_PASSAGE, words / MOST_WORDS_A_PASSAGE))
    return ceil(len(stanza) / parts)
