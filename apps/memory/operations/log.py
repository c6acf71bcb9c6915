"""Where events are appended, and cards' state and tallies written."""

from collections import Counter
from collections.abc import Sequence

from ..events import CHANGES_OF_SETTINGS, RETROACTIVE, Entry, Event, Kind, ordered
from ..folding import columns_of, replayed, step
from ..models import Card, ReviewEvent, Tally
from ..replay import logs_of
from ..seeds import seed_of
from ..tallying import result_of, results_of, tally_of
from .totals import adjust_totals, counts_of

CARD_FIELDS = (
    *("policy", "counted_for", "sequence", "place", "last_at", "state", "status", "box"),
    *("interval", "due_day", "due_at", "first_day", "last_day", "reviews", "misses"),
)


def append_events(changes: Sequence[tuple[Card, Event]]) -> None:
    """Logs each event under its card's policy, and saves the states that follow.

    The cards were read under their learner's lock, which is still held. One card may get several
    events. A card is folded and counted afresh if an event belongs before the end of its log.
    """
    cards = {card.pk: card for card, _ in changes}
    refolded = _to_refold(changes)
    logs = logs_of([cards[pk] for pk in refolded]) if refolded else {}
    recounted = refolded & {c.pk for c, event in changes if event.kind not in CHANGES_OF_SETTINGS}
    rows, tallies = [], []
    for card, event in changes:
        before, last_day = card.state, card.last_day
        _note_deck(card, event)
        if card.pk in refolded:
            entry = _insert(card, event, logs[card.pk])
        else:
            entry = _add_at_end(card, event)
        if event.kind == Kind.REVIEW and card.pk not in recounted:
            tallies.append(tally_of(card, event.day, result_of(event, last_day)))
        rows.append(ReviewEvent.of(card, entry, state_before=before))
    for pk in recounted:
        tallies += [tally_of(cards[pk], *each) for each in results_of(logs[pk])]

    ReviewEvent.objects.bulk_create(rows)
    for card in cards.values():
        card.save(update_fields=CARD_FIELDS)
    _save_tallies(tallies, recounted)

    # The last event by time may be older than the card's options.
    if unfit := [cards[pk] for pk in refolded if not cards[pk].conforms_to(cards[pk].policy)]:
        append_events([(card, _conforming(card, logs[card.pk])) for card in unfit])


def _save_tallies(tallies: Sequence[Tally], recounted: set[int]) -> None:
    deleted = None
    if recounted:
        stale = Tally.objects.filter(card__in=recounted)
        deleted = counts_of(stale)
        stale.delete()
    Tally.objects.bulk_create(tallies)
    adjust_totals(added=Counter((t.owner_id, t.day, t.result) for t in tallies), deleted=deleted)


def _conforming(card: Card, log: Sequence[Entry]) -> Event:
    last = ordered(log)[-1].event
    return Event(Kind.CONFORM, last.at, last.day, data={"from": card.policy.scheduler_name})


def _add_at_end(card: Card, event: Event) -> Entry:
    """Brings the card up to date in memory, for an event that follows its whole log."""
    card.sequence += 1
    card.place += event.takes_a_place
    card.last_at = event.at
    scheduler = card.policy.scheduler
    entry = Entry(card.sequence, scheduler, event, card.place)
    vars(card).update(columns_of(step(card.card_state, entry, seed=seed_of(card.uuid)), scheduler))
    return entry


def _note_deck(card: Card, event: Event) -> None:
    """An answer uses the day's limit of the deck that offered the card, whatever befalls either."""
    if event.kind != Kind.REVIEW:
        return
    last_day = card.last_day or 0
    if event.day > last_day or (event.day == last_day and card.counted_for_id is None):
        card.counted_for_id = card.review_deck_id


def _insert(card: Card, event: Event, log: list[Entry]) -> Entry:
    card.sequence += 1
    log.append(Entry(card.sequence, card.policy.scheduler, event))
    vars(card).update(replayed(log, card.policy.scheduler, seed=seed_of(card.uuid)))
    return log[-1]


def _to_refold(changes: Sequence[tuple[Card, Event]]) -> set[int]:
    """A card does not keep the id of its last event, so a tie in time is left to the fold too."""
    ends = {card.pk: card.last_at for card, _ in changes}
    refolded = set()
    for card, event in changes:
        end = ends[card.pk]
        if event.kind in RETROACTIVE or (end and event.at <= end):
            refolded.add(card.pk)
        ends[card.pk] = event.at
    return refolded
