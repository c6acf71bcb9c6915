"""The decks that a package's cards go to, and the scheduler and limits that each will have."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from apps.accounts.models import Learner
from apps.content.deck_names import joined, last_part, name_key, names_above, parent_name, tidy_name
from apps.content.models import Deck
from apps.content.queries import deck_named, word_decks
from apps.memory.models import Card, Policy
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.queries import (
    learner_options,
    policy_of,
    proposed_scheduler,
    scheduler_for_new_decks,
)
from apps.memory.schedulers import FSRS, Leitner

from ...outcomes import UnusableFileError
from ..models import AnkiDeck
from ..reading.collection import Collection
from ..reading.presets import Preset
from .matching import match_decks
from .options import PackageOptions
from .settings import deck_limits, fsrs_options

DELETED = "A deck that these cards were going to has been deleted."


@dataclass(eq=False)
class Destination:
    """Until `save`, the deck may exist in memory only, and its policy be hidden."""

    deck: Deck
    preset: Preset | None = None
    """Anki's options for it, if they are to be kept."""
    anki_name: str = ""
    new_name: str = ""
    """Where Anki has renamed it."""
    parent: "Destination | None" = None
    size: int = 0
    policy: Policy | None = None
    """Set once a card brings history."""
    is_policy_new: bool = False
    is_needed: bool = False
    is_new: bool = False
    has_reverse: bool = False

    def policy_for_history(self, retention: float | None) -> Policy:
        if self.policy is None:
            current = policy_of(self.deck) if self.deck.pk else None
            if current and (current.scheduler_name == FSRS.name or self._is_in_use()):
                self.policy = current
            else:
                self.policy, self.is_policy_new = self._fsrs_policy(retention), True
        return self.policy

    @property
    def changes_scheduler(self) -> bool:
        return self.is_policy_new and not self.is_new

    @property
    def name_here(self) -> str:
        return self.new_name or self.deck.name

    def rename(self) -> None:
        """It may have moved already, with the deck above it."""
        deck = Deck.objects.filter(pk=self.deck.pk).first()
        if deck and deck_named(deck.owner, self.new_name) in (None, deck):
            deck.name = self.new_name
            save_deck(deck=deck)

    def save(self, now: datetime) -> None:
        if self.is_new:
            owner, name = self.deck.owner, self.deck.name
            limits = deck_limits(self.preset, self.parent.preset if self.parent else None)
            made = deck_named(owner, name)  # While the package was read.
            self.is_new = made is None
            self.deck = made or create_deck(
                owner=owner, name=name, now=now, scheduler=Leitner.name, **limits
            )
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

    def _is_in_use(self) -> bool:
        """The learner has chosen its scheduler, or studied under the one that it began with."""
        usual = scheduler_for_new_decks(self.deck.owner)
        was_chosen = self.deck.policies.exclude(scheduler_name__in=[Leitner.name, usual]).exists()
        return was_chosen or Card.objects.in_deck(self.deck).filter(reviews__gt=0).exists()

    def _fsrs_policy(self, retention: float | None) -> Policy:
        owner = self.deck.owner
        options = learner_options(owner, FSRS.name) | fsrs_options(self.preset, retention)
        scheduler = (
            FSRS(**options) if self.is_new else proposed_scheduler(self.deck, FSRS.name, **options)
        )
        return Policy(owner=owner, scheduler_name=FSRS.name, options=vars(scheduler))


class Destinations:
    """A deck of the package joins the learner's own of it, unless one was chosen for all."""

    def __init__(self, owner: Learner, collection: Collection, options: PackageOptions) -> None:
        self._owner, self._collection = owner, collection
        self.is_from_anki = not collection.setup.settings.madeByMnemo
        self.is_moving_in = collection.has_history and self.is_from_anki
        self._keeps_settings = self.is_moving_in and not options.without_settings
        decks = {deck.pk: deck for deck in word_decks(owner)}
        self.all = [Destination(deck) for deck in decks.values()]
        self.by_id: dict[int | None, Destination] = {each.deck.pk: each for each in self.all}
        self._by_own_name = {name_key(each.deck.name): each for each in reversed(self.all)}
        self._by_anki_name: dict[str, Destination] = {}
        self._only = None
        if options.deck:
            self._only = next((each for each in self.all if each.deck.uuid == options.deck), None)
            if self._only is None:
                raise UnusableFileError(DELETED)
        elif options.deck_name.strip():
            self._only = self._named(_tidy(options.deck_name))
        self._match(decks)

    def for_name(self, name: str) -> Destination:
        return self._by_anki_name[name_key(_tidy(name))]

    def in_package(self) -> list[Destination]:
        """Parents first."""
        return list(dict.fromkeys(self._by_anki_name.values()))

    def to_save(self) -> list[Destination]:
        """Parents first. A new deck of someone who is moving in uses FSRS, studied yet or not."""
        wanted = {each for each in self.all if each.is_needed or each.policy}
        for each in reversed(self.in_package()):
            if each in wanted and each.parent and each.parent.is_new:
                wanted.add(each.parent)
        for each in wanted:
            if each.is_new and self.is_moving_in:
                each.policy_for_history(None)
        return [each for each in dict.fromkeys([*self.in_package(), *self.all]) if each in wanted]

    def unsaved_policies(self) -> list[Policy]:
        return [each.policy for each in self.all if each.policy and not each.policy.pk]

    def renames(self) -> list[tuple[str, str]]:
        return [(each.deck.name, each.new_name) for each in self.renamed()]

    def renamed(self) -> Iterator[Destination]:
        return (each for each in self.in_package() if each.new_name)

    def record_names(self) -> None:
        named = [each for each in self.in_package() if each.anki_name and each.deck.pk]
        known = AnkiDeck.objects.filter(deck__owner=self._owner)
        live = set(word_decks(self._owner).values_list("id", flat=True))
        traded = dict(known.values_list("deck", "name"))
        for each in named:
            if each.deck.pk in live and traded.get(each.deck.pk) != each.anki_name:
                known.update_or_create(deck=each.deck, defaults={"name": each.anki_name})

    def _match(self, decks: dict[int, Deck]) -> None:
        collection, sizes = self._collection, {}
        names: dict[str, str] = {}
        for name, size in collection.deck_sizes():
            name = _tidy(name)
            names |= {name_key(each): each for each in (*names_above(name), name)}
            sizes[name_key(name)] = size
        setup = collection.setup
        presets = {name_key(_tidy(setup.deck_names[pk])): p for pk, p in setup.presets.items()}
        if self._only:
            self._by_anki_name = dict.fromkeys(names, self._only)
            self._only.size = sum(sizes.values())
            if self._keeps_settings and sizes:
                self._only.preset = presets.get(max(sizes, key=sizes.__getitem__))
            return
        matched = match_decks(self._owner, collection, names, decks)
        traded = dict(AnkiDeck.objects.filter(deck__in=list(decks)).values_list("deck", "name"))
        for key, name in sorted(names.items(), key=lambda pair: len(pair[0])):
            parent = self._by_anki_name.get(parent_name(key))
            place = tidy_name(joined([parent.name_here if parent else "", last_part(name)]))
            each = self.by_id[matched[key].pk] if key in matched else self._named(place)
            self._by_anki_name[key] = each
            each.parent, each.size = parent, sizes.get(key, 0)
            each.preset = presets.get(key) if self._keeps_settings else None
            if self.is_from_anki:
                each.anki_name = name
                self._follow_rename(each, traded.get(each.deck.pk), place)

    def _follow_rename(self, each: Destination, was: str | None, place: str) -> None:
        """Unless the learner has renamed it here too, or has another deck of that name."""
        if was and was != each.anki_name and each.deck.is_in_tree:
            is_free = self._by_own_name.get(name_key(place), each) is each
            if is_free and last_part(was) == each.deck.short_name and place != each.deck.name:
                each.new_name = place
                self._by_own_name[name_key(place)] = each

    def _named(self, name: str) -> Destination:
        if name_key(name) not in self._by_own_name:
            self.all.append(Destination(Deck(owner=self._owner, name=name), is_new=True))
            self._by_own_name[name_key(name)] = self.all[-1]
        return self._by_own_name[name_key(name)]


def _tidy(name: str) -> str:
    return tidy_name(" ".join(name.split()) or "Default")
