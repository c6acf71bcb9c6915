"""The decks that a package's cards go to, and the scheduler that each will follow."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.deck_names import tidy_name
from apps.content.models import Deck
from apps.content.queries import deck_named, word_decks
from apps.memory.models import Policy
from apps.memory.operations.decks import create_deck
from apps.memory.queries import learner_options, policy_of, proposed_scheduler
from apps.memory.schedulers import FSRS
from apps.memory.schedulers.fsrs import MAX_RETENTION, MIN_RETENTION

from ...outcomes import UnusableFileError

DELETED = "A deck that these cards were going to has been deleted."


@dataclass(eq=False)
class Destination:
    """Until `save`, the deck may exist in memory only, and its policy be hidden."""

    deck: Deck
    policy: Policy | None = None
    """Set once a card brings history."""
    is_policy_new: bool = False
    is_needed: bool = False
    has_reverse: bool = False

    def policy_for_history(self, retention: float | None) -> Policy:
        if self.policy is None:
            current = policy_of(self.deck) if self.deck.pk else None
            is_fsrs = current and current.scheduler_name == FSRS.name
            self.is_policy_new = not is_fsrs
            self.policy = current if current and is_fsrs else self._fsrs_policy(retention)
        return self.policy

    @property
    def changes_scheduler(self) -> bool:
        return bool(self.deck.pk and self.is_policy_new)

    def save(self, now: datetime) -> None:
        if not self.deck.pk:
            owner, name = self.deck.owner, self.deck.name  # A deck beneath it may have made it.
            self.deck = deck_named(owner, name) or create_deck(owner=owner, name=name, now=now)
        elif deck := Deck.objects.filter(pk=self.deck.pk).first():
            self.deck = deck
        else:
            raise UnusableFileError(DELETED)
        if self.has_reverse:
            # Not through `save_deck`, which would give a reverse card to every other note too.
            self.deck.asks = Deck.Asks.BOTH
            self.deck.save(update_fields=["asks"])
        if self.policy and self.is_policy_new:
            self.deck.policies.update(is_current=False)
            self.policy.deck, self.policy.is_current = self.deck, True
            self.policy.save()

    def _fsrs_policy(self, retention: float | None) -> Policy:
        owner = self.deck.owner
        options = learner_options(owner, FSRS.name)
        if retention:
            options |= {"retention": round(min(max(retention, MIN_RETENTION), MAX_RETENTION), 2)}
        saved = self.deck.pk is not None
        scheduler = (
            proposed_scheduler(self.deck, FSRS.name, **options) if saved else FSRS(**options)
        )
        return Policy(owner=owner, scheduler_name=FSRS.name, options=vars(scheduler))


class Destinations:
    """A deck of the package joins the learner's of that name, unless one was chosen for all."""

    def __init__(self, owner: Learner, *, chosen: UUID | None, chosen_name: str) -> None:
        self._owner = owner
        self.all = [Destination(deck) for deck in word_decks(owner)]
        self.by_id: dict[int | None, Destination] = {each.deck.pk: each for each in self.all}
        self._by_name = {each.deck.name.casefold(): each for each in reversed(self.all)}
        self._only = self._named(chosen_name) if chosen_name.strip() else None
        if chosen:
            self._only = next((each for each in self.all if each.deck.uuid == chosen), None)
            if self._only is None:
                raise UnusableFileError(DELETED)

    def for_name(self, name: str) -> Destination:
        return self._only or self._by_name.get(name.casefold()) or self._named(name)

    def unsaved_policies(self) -> list[Policy]:
        return [each.policy for each in self.all if each.policy and not each.policy.pk]

    def _named(self, name: str) -> Destination:
        name = tidy_name(" ".join(name.split()) or "Default")
        if name.casefold() not in self._by_name:
            self.all.append(Destination(Deck(owner=self._owner, name=name)))
            self._by_name[name.casefold()] = self.all[-1]
        return self._by_name[name.casefold()]
