from datetime import datetime
from hashlib import sha256

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import BinEntry, Deck

from ..models import Copy, Share
from ..queries import copy_of
from .decks import DeckUpdate
from .lessons import LessonUpdate

Update = DeckUpdate | LessonUpdate
COPY_SUFFIX = " (copy)"


def plan_update(original: Deck, copy: Copy | None = None) -> Update:
    planner = LessonUpdate if original.kind == Deck.Kind.LESSON else DeckUpdate
    return planner(original, copy)


def version_of(update: Update) -> str:
    """Differs if the original has changed, so that nobody takes what they were not shown."""
    heading = update.marks if isinstance(update, LessonUpdate) else ""
    return sha256(f"{heading}{update.changes.marks}".encode()).hexdigest()


def copy_shared(*, share: Share, learner: Learner, now: datetime) -> Copy:
    """Makes the learner's copy or, if they have one, lets it get updates by this share."""
    update = plan_update(share.deck)
    with learner_lock(learner.pk):
        # The share is its owner's row. Held, it cannot go before the copy that names it is saved.
        Share.objects.select_for_update().get(pk=share.pk)
        if copy := copy_of(learner, share.deck_id):
            Copy.objects.filter(pk=copy.pk).exclude(share=share).update(share=share)
            return copy
        deck = update.start(owner=learner, name=_name_for(learner, share.deck), now=now)
        copy = Copy.objects.create(deck=deck, original=share.deck, share=share, updated_at=now)
        update.write(copy=copy, keep_removed=False, now=now)
    copy.refresh_from_db()
    return copy


def take_update(
    *, copy: Copy, update: Update, keep_removed: bool = False, now: datetime
) -> BinEntry | None:
    """Returns what went to the bin. Does nothing if the copy was updated since it was read."""
    with learner_lock(copy.deck.owner_id):
        if Copy.objects.filter(pk=copy.pk, updated_at=copy.updated_at).update(updated_at=now):
            return update.write(copy=copy, keep_removed=keep_removed, now=now)
    return None


def _name_for(learner: Learner, original: Deck) -> str:
    taken = {name.casefold() for name in learner.decks.values_list("name", flat=True)}
    if original.name.casefold() in taken:
        return original.name[: MAX_DECK_NAME_LENGTH - len(COPY_SUFFIX)] + COPY_SUFFIX
    return original.name
