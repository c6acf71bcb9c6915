"""Bringing a deck that has been read into a learner's library."""

from collections import Counter
from datetime import datetime
from uuid import UUID, uuid4

from django.db.models import Max

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.batches import batches, with_pauses
from apps.content.bulk import update_rows
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck, Item
from apps.content.operations import find_or_create_items
from apps.content.queries import deck_named, word_decks
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import join_deck
from apps.memory.operations.policies import set_deck_policy
from apps.memory.schedulers import FSRS

from ..outcomes import DeckDeletedError, Progress, Report, no_progress
from .progress import make_missing_cards, progress_of, take_progress
from .reading import DeckFile
from .schema import Entry, Heading

ENTRIES_A_PART = 2000


def deck_for(*, owner: Learner, heading: Heading, now: datetime, name: str = "") -> Deck:
    """The deck of the chosen name, or else the one that the file describes. It may be new."""
    with learner_lock(owner.pk):
        same = word_decks(owner).filter(uuid=heading.uuid).first() if heading.uuid else None
        if same and not name:
            return same
        name = " ".join(name.split()) or _name_for(owner, heading)
        return deck_named(owner, name) or _new_deck(owner, heading, name, now)


def save_entries(
    *, deck: Deck, file: DeckFile, now: datetime, progress: Progress = no_progress
) -> Report:
    """Saves a part at a time, each in its own transaction. Repeating it adds nothing twice."""
    items = cards = done = 0
    notices: Counter[str] = Counter()
    met: set[tuple[int, str]] = set()
    for entries in with_pauses(batches(file.entries, ENTRIES_A_PART)):
        progress(f"Saved {done:,} of {len(file.entries):,} items", done / len(file.entries))
        with learner_lock(deck.owner_id):
            if not Deck.objects.filter(pk=deck.pk).exists():
                raise DeckDeletedError
            item_ids = _item_ids(deck, entries, now)
            added = join_deck(deck=deck, item_ids=item_ids)
            wanted = {
                (item_id, direction.value): theirs
                # Reversed, so that of two equal entries the first counts, as it does for the text.
                for item_id, entry in reversed(list(zip(item_ids, entries, strict=True)))
                for direction, theirs in progress_of(entry, deck.owner, now).items()
                if (item_id, direction.value) not in met
            }
            cards += added.cards + make_missing_cards(deck, wanted)
            notices += take_progress(deck, wanted, now)
        met.update(wanted)
        items, done = items + added.items, done + len(entries)
    return Report(
        decks=[deck.name],
        items=items,
        cards=cards,
        duplicates=done - items,
        skipped=file.skipped,
        notices=[f"{notice}: {count:,}." for notice, count in notices.items()],
    )


def _name_for(owner: Learner, heading: Heading) -> str:
    """A namesake in other languages is another deck."""
    name = " ".join(heading.name.split()) or "Imported deck"
    main, target = heading.main_language, heading.target_language
    if namesake := deck_named(owner, name):
        pairs = ((namesake.front_language, main), (namesake.back_language, target))
        if any(ours and theirs and ours != theirs for ours, theirs in pairs):
            suffix = f" ({main}-{target})"
            return name[: MAX_DECK_NAME_LENGTH - len(suffix)] + suffix
    return name


def _new_deck(owner: Learner, heading: Heading, name: str, now: datetime) -> Deck:
    is_free = heading.uuid and not Deck.with_bin.filter(uuid=heading.uuid).exists()
    deck = create_deck(
        owner=owner,
        name=name,
        now=now,
        uuid=heading.uuid if is_free else uuid4(),
        front_language=heading.main_language,
        back_language=heading.target_language,
        **heading.model_dump(
            mode="json", include={"scheduler", "asks", "ask_by", "strict_accents", "strict_typos"}
        ),
    )
    if heading.scheduler == FSRS.name and heading.retention:
        set_deck_policy(deck=deck, scheduler=FSRS.name, retention=heading.retention, now=now)
    return deck


def _item_ids(deck: Deck, entries: list[Entry], now: datetime) -> list[int]:
    """An entry is the learner's item of the same UUID, or of the same text, or else a new one."""
    own: dict[UUID, int] = {}
    taken: set[UUID] = set()
    for batch in batches({entry.uuid for entry in entries if entry.uuid}):
        taken.update(Item.with_bin.filter(uuid__in=batch).values_list("uuid", flat=True))
        named = deck.owner.items.filter(uuid__in=batch, kind=Item.Kind.WORD)
        own.update(named.values_list("uuid", "id"))

    newest = Item.with_bin.aggregate(id=Max("id", default=0))["id"]
    by_text = iter(
        find_or_create_items(
            owner=deck.owner,
            drafts=[entry.draft for entry in entries if entry.uuid not in own],
            kind=Item.Kind.WORD,
            languages=(deck.front_language, deck.back_language),
            now=now,
        )
    )
    ids = [own[e.uuid] if e.uuid and e.uuid in own else next(by_text) for e in entries]

    # A new item keeps the file's UUID, unless another learner's copy has it.
    free = {e.uuid: pk for e, pk in zip(entries, ids, strict=True) if e.uuid and pk > newest}
    renamed = [Item(pk=pk, uuid=uuid) for uuid, pk in free.items() if uuid not in taken]
    update_rows(renamed, ["uuid"])
    return ids
