from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.deck_names import parts_of
from apps.content.drafts import joined_tags
from apps.content.models import Item
from apps.content.queries import deck_named
from apps.library.changes import tags
from apps.library.changes.running import perform
from apps.library.queries import words_of
from apps.memory.operations.decks import create_deck
from apps.memory.operations.manual import suspend_cards
from apps.notes.sources import source_of

from ..errors import InvalidInput
from ..note_types import NoteTypes
from ..notes import change_fields
from .files import store_files_in, with_files
from .params import AddTags, CardIds, DeckName, UpdateNote


def make_deck(learner: Learner, params: DeckName, now: datetime) -> int:
    """One that exists is left as it is."""
    if not parts_of(params.deck):
        raise InvalidInput("A deck needs a name.")
    with learner_lock(learner.pk):
        deck = deck_named(learner, params.deck) or create_deck(
            owner=learner, name=params.deck, now=now, back_language=learner.native_language
        )
    return deck.pk


def update_note_fields(learner: Learner, params: UpdateNote, now: datetime) -> None:
    note = params.note
    additions = store_files_in(learner, note, now, _numbered(learner, note.id))
    with learner_lock(learner.pk):
        item = _numbered(learner, note.id)
        old = source_of(item)
        named = NoteTypes(learner).of(old)
        source = with_files(named.filled(old, note.fields), named, additions)
        change_fields(item=item, old=old, source=source, now=now)


def add_tags(learner: Learner, params: AddTags, now: datetime) -> None:
    items = words_of(learner).filter(number__in=params.notes)
    perform(learner=learner, change=tags.AddTags(joined_tags(params.tags)), rows=items, now=now)


def suspend(learner: Learner, params: CardIds, now: datetime) -> bool:
    """Whether any card was not suspended yet."""
    cards = learner.cards.filter(id__in=params.cards)
    return bool(suspend_cards(learner=learner, cards=cards, now=now))


def _numbered(learner: Learner, number: int) -> Item:
    if (item := words_of(learner).filter(number=number).first()) is None:
        raise InvalidInput(f"Note was not found: {number}")
    return item
