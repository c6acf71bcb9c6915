"""The cards that a learner has picked out: a deck, a search, ticked items, or a test's misses.

A set is kept as its description, so one of 50,000 cards costs no more to store than one of five.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, DeckItem, Direction, Item
from apps.content.wording import counted, shortened
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.search.limits import MAX_SEARCH_LENGTH
from apps.search.queries import SearchError, check_search, find_cards

from .models import Exercise, Session, Verdict

MAX_TICKED = 200
MAX_EARLIER_SESSIONS = 20
OPTION = "these"
"""Where a session's options hold its set."""


class UUIDsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def __init__(self, *, max_count: int) -> None:
        super().__init__(required=False)
        self.max_count = max_count

    def to_python(self, value: Any) -> tuple[UUID, ...]:
        values = value if isinstance(value, list) else []
        if len(values) > self.max_count:
            raise forms.ValidationError(f"Pick up to {self.max_count}, or study a search.")
        return tuple(dict.fromkeys(forms.UUIDField().clean(each) for each in values))


class CardSetForm(forms.Form):
    """Reads a set from an address, a post or a session's options."""

    deck = forms.UUIDField(required=False)
    q = forms.CharField(max_length=MAX_SEARCH_LENGTH, required=False)
    ticked = UUIDsField(max_count=MAX_TICKED)
    missed_in = forms.UUIDField(required=False)
    asked_in = UUIDsField(max_count=MAX_EARLIER_SESSIONS)

    def card_set(self, learner: Learner, deck: Deck | None) -> "CardSet":
        fields: dict[str, Any] = {**self.cleaned_data, "deck": deck}
        return CardSet(learner, **fields)


@dataclass(frozen=True)
class CardSet:
    """What meets all of its conditions. With none, it is the whole library."""

    learner: Learner
    deck: Deck | None = None
    q: str = ""
    ticked: tuple[UUID, ...] = ()
    """Items."""
    missed_in: UUID | None = None
    """A session."""
    asked_in: tuple[UUID, ...] = ()
    """Sessions whose cards stay in the set, though studying them has stopped them matching `q`."""

    @classmethod
    def of(cls, session: Session) -> "CardSet":
        """A session with no set of its own is on its deck."""
        stored = session.options.get(OPTION, {})
        if isinstance(stored, dict) and (form := CardSetForm(stored)).is_valid():
            return form.card_set(session.owner, session.deck)
        # Only a damaged account file has such options. They name no card.
        return cls(session.owner, session.deck, ticked=(UUID(int=0),))

    @staticmethod
    def has_lost_deck(session: Session) -> bool:
        """Without its deck, the session's set would widen to the whole library."""
        stored = session.options.get(OPTION)
        needs_deck = not isinstance(stored, dict) or "deck" in stored
        return needs_deck and (session.deck is None or bool(session.deck.bin_entry_id))

    def __str__(self) -> str:
        if self.missed_in:
            return "Your misses"
        if self.ticked:
            return counted(len(self.ticked), "ticked card")
        search = f"“{shortened(self.q, 80)}”" if self.q else ""
        return " in ".join(filter(None, [search, str(self.deck or "")])) or "Your whole library"

    @property
    def fields(self) -> dict[str, Any]:
        """For a `CardSetForm`."""
        fields = {
            "deck": self.deck and str(self.deck.uuid),
            "q": self.q,
            "ticked": [str(each) for each in self.ticked],
            "missed_in": self.missed_in and str(self.missed_in),
            "asked_in": [str(each) for each in self.asked_in],
        }
        return {name: value for name, value in fields.items() if value}

    @property
    def query_string(self) -> str:
        return urlencode(self.fields, doseq=True)

    @property
    def is_whole_deck(self) -> bool:
        return list(self.fields) == ["deck"]

    def mistake(self, now: datetime) -> str:
        """What is wrong with its search, if anything."""
        try:
            check_search(self.learner, self.q, now)
        except SearchError as error:
            return str(error)
        return ""

    def cards(self, now: datetime) -> CardQuerySet:
        """With the suspended and the buried, but none in a direction that no deck asks."""
        if self.deck and self.is_whole_deck:
            return Card.objects.asked_by(self.deck)
        cards = self._found(now).filter(self._is_asked())
        if self.ticked:
            cards = cards.filter(item__in=Item.objects.filter(uuid__in=self.ticked).values("id"))
        if self.missed_in:
            missed = Q(attempt__verdict=Verdict.WRONG) | Q(attempt__skipped=True)
            misses = self._answered(self.missed_in).filter(missed)
            cards = cards.filter(id__in=misses.values("card"))
        return cards

    def askable(self, now: datetime, *, as_of: datetime | None = None) -> CardQuerySet:
        """Less the suspended and the buried. `as_of` is the time that a search takes it to be."""
        cards = self.cards(as_of or now).exclude(status=Card.Status.SUSPENDED)
        return cards.not_buried(self.learner.pk, self.learner.study_day(now))

    def after(self, session: Session) -> "CardSet":
        """The same cards again, once that session has studied them."""
        if not self.q:
            return self
        return replace(self, asked_in=(*self.asked_in, session.uuid)[-MAX_EARLIER_SESSIONS:])

    def decks_asking(self, cards: Sequence[Card]) -> dict[int, Deck]:
        """By card id, the deck that holds it, whose way of asking and strictness apply."""
        entries = DeckItem.objects.filter(item__in=[card.item_id for card in cards])
        holders: dict[int, list[Deck]] = defaultdict(list)
        for entry in entries.filter(deck__in=self._decks()).select_related("deck").order_by("id"):
            assert entry.deck is not None
            holders[entry.item_id].append(entry.deck)
        decks = {}
        for card in cards:
            held_by = holders[card.item_id]
            preferred = [deck for deck in held_by if deck == self.deck]
            preferred += [deck for deck in held_by if deck.pk == card.review_deck_id]
            if held_by:
                decks[card.pk] = (preferred or held_by)[0]
        return decks

    def _found(self, now: datetime) -> CardQuerySet:
        if not self.q:
            return Card.objects.filter(owner=self.learner)
        try:
            found = find_cards(self.learner, self.q, now)
        except SearchError:  # It may name a field that has since been renamed.
            found = Card.objects.none()
        if not self.asked_in:
            return found
        asked = self._answered(*self.asked_in).values("card")
        return Card.objects.filter(Q(id__in=found.values("id")) | Q(id__in=asked))

    def _is_asked(self) -> Q:
        """Looked up card by card, as a search may find few. Most are offered by their deck."""
        decks = self._decks()
        asks_it = Q(deck__asks__in=[OuterRef("variant"), Deck.Asks.BOTH])
        entries = DeckItem.objects.filter(item=OuterRef("item"), deck__in=decks)
        is_no_direction = ~Q(variant__in=Direction.values) & Exists(entries)
        return Q(review_deck__in=decks) | Exists(entries.filter(asks_it)) | is_no_direction

    def _decks(self) -> QuerySet[Deck]:
        return tree.with_all_beneath(self.deck) if self.deck else self.learner.decks.all()

    def _answered(self, *sessions: UUID) -> QuerySet[Exercise]:
        return Exercise.objects.filter(
            session__owner=self.learner, session__uuid__in=sessions, attempt__undone=False
        )
