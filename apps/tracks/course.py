"""What a track's course has for the learner today. Nothing here is stored."""

from datetime import date, datetime
from functools import cached_property

from django.db.models import Max, Min, QuerySet

from apps.content.models import Deck, Direction
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .knowledge import Knowledge, assumed_words, entry_key, knowledge_of
from .models import AssumedWord, Track
from .word_lists import Entry, WordList, word_list_of

CHECKS_PER_DAY = 2
OWN_WORDS_PER_DAY = 20
"""Words that the learner has put in come this fast, however slowly the list's are to come."""


class Course:
    """Each word has one card, whichever way it is asked. Figures are queried when first wanted."""

    def __init__(self, track: Track, now: datetime) -> None:
        self.track, self.learner, self.now = track, track.owner, now
        self.day = self.learner.study_day(now)

    @cached_property
    def deck(self) -> Deck | None:
        """None until the course is started."""
        return Deck.objects.filter(areas__track=self.track, kind=Deck.Kind.COURSE).first()

    @cached_property
    def words(self) -> WordList | None:
        return word_list_of(self.track)

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.learner, self.track.language)

    @property
    def cards(self) -> CardQuerySet:
        cards = Card.objects.in_deck(self.deck) if self.deck else Card.objects.none()
        return cards.filter(variant=Direction.REVERSE)

    @property
    def askable(self) -> CardQuerySet:
        return self.cards.not_buried(self.learner.pk, self.day)

    @property
    def due_cards(self) -> CardQuerySet:
        return self.askable.due(self.day, self.now)

    @cached_property
    def due(self) -> int:
        return self.due_cards.count()

    @cached_property
    def newest_due_day(self) -> int:
        return int(self.due_cards.aggregate(day=Max("due_day", default=0))["day"])

    @cached_property
    def due_tomorrow(self) -> int:
        return self.cards.active().filter(due_day__lte=self.day + 1).count()

    @cached_property
    def next_due(self) -> date | None:
        day = self.cards.active().aggregate(day=Min("due_day"))["day"]
        return date.fromordinal(max(day, self.day + 1)) if day else None

    @cached_property
    def _workload(self) -> Workload:
        return Workload(self.learner, self.now)

    @cached_property
    def new_per_day(self) -> int:
        own = self.deck.new_per_day if self.deck else None
        return self._workload.settings.new_per_day if own is None else own

    @cached_property
    def begun_today(self) -> list[Card]:
        """Spot checks are not new words."""
        cards = self.cards.filter(first_day__gte=self.day).for_asking().order_by("id")
        return [card for card in cards if not self.is_check(card)]

    @cached_property
    def allowance(self) -> int:
        """How many more new words today allows."""
        return max(self._workload.lightened(self.new_per_day) - len(self.begun_today), 0)

    @property
    def room_for_own(self) -> int:
        return self._workload.lightened(OWN_WORDS_PER_DAY) - len(self.begun_today)

    @cached_property
    def new(self) -> int:
        """How many it will bring."""
        waiting = len(self.unasked)
        if waiting >= self.allowance or not self.words:
            return min(waiting, max(self.allowance, self.room_for_own))
        unknown = (lemma for _, lemma in self.words.lemmas() if lemma not in self)
        return waiting + sum(1 for _ in zip(range(self.allowance - waiting), unknown, strict=False))

    @cached_property
    def unasked(self) -> list[Card]:
        """Words that have a card and no answer yet."""
        cards = self.askable.new().for_asking().order_by("item__entries__position")
        return [card for card in cards if not self.is_check(card)]

    @cached_property
    def next_word(self) -> Entry | None:
        return self.words.next_new(self) if self.words else None

    def __contains__(self, lemma: object) -> bool:
        """Whether the lemma needs no teaching, or has its card already."""
        return lemma in self.knowledge or self.key_of(str(lemma)) in self._keys_without_answers

    def key_of(self, word: str) -> str:
        return entry_key(word, self.track.language)

    @cached_property
    def _keys_without_answers(self) -> set[str]:
        cards = self.cards.exclude(status=Card.Status.ACTIVE)
        return {self.key_of(front) for front in cards.values_list("item__front", flat=True)}

    @property
    def placed_words(self) -> QuerySet[AssumedWord]:
        words = assumed_words(self.learner, self.track.language)
        return words.filter(reason=AssumedWord.Reason.PLACED)

    @cached_property
    def checked(self) -> dict[str, date | None]:
        """The day of each spot check, by its word's key."""
        return dict(self.placed_words.exclude(checked_on=None).values_list("key", "checked_on"))

    def is_check(self, card: Card) -> bool:
        return self.key_of(card.item.front) in self.checked

    @cached_property
    def checks(self) -> int:
        """How many spot checks are left today."""
        today = date.fromordinal(self.day)
        left = CHECKS_PER_DAY - sum(bool(on and on >= today) for on in self.checked.values())
        if left <= 0 or not self.words:
            return 0
        return self.placed_words.filter(checked_on=None)[:left].count()

    @property
    def waiting(self) -> int:
        return self.due + self.new + self.checks
