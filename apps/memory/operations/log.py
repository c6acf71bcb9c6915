"""Where events are appended and cards' state and tallies written. `backlog` does it in bulk."""

from collections.abc import Sequence
from datetime import date

from apps.content.batches import batches
from apps.content.bulk import insert_rows, update_rows

from ..folding import RETROACTIVE, Entry, Event, Kind, fold, step
from ..models import Card, ReviewEvent, Tally
from ..replay import logs_of
from ..seeds import seed_of
from ..tallying import TALLY_FIELDS, tallies_of_log, tally_of

EVENT_FIELDS = (
    *("owner", "card", "sequence", "policy", "kind", "at", "study_date"),
    *("rating", "signal", "latency_ms", "target", "data", "state_before", "state_after"),
)
CARD_FIELDS = (
    *("policy", "sequence", "state", "status", "box", "interval"),
    *("due_day", "due_at", "first_day", "last_day", "reviews", "misses"),
)


def append_events(changes: Sequence[tuple[Card, Event]]) -> None:
    """Logs each event under its card's policy, and saves the states that follow.

    The cards come from `locked`, in the same transaction. One card may get several events.
    """
    if not changes:
        return
    cards = list({card.pk: card for card, _ in changes}.values())
    refolded = {card.pk for card, event in changes if event.kind in RETROACTIVE}
    logs = logs_of([card for card in cards if card.pk in refolded]) if refolded else {}
    corrected = {card for card, event in changes if event.kind == Kind.AMEND}
    rows, tallies = [], []
    for card, event in changes:
        if event.kind == Kind.REVIEW and card not in corrected:
            tallies.append(tally_of(card, event, card.last_day))
        card.sequence += 1
        entry = Entry(card.sequence, card.policy.scheduler, event)
        if card.pk in refolded:
            logs[card.pk].append(entry)
        if event.kind in RETROACTIVE:
            state = fold(logs[card.pk], entry.scheduler, seed=seed_of(card.uuid))
        else:
            state = step(card.card_state, entry, seed=seed_of(card.uuid))
        before = card.state
        for name, value in card.columns_for(state).items():
            setattr(card, name, value)
        rows.append(_row(card, event, before))
    insert_rows(ReviewEvent, EVENT_FIELDS, rows)
    update_rows(cards, CARD_FIELDS)
    # An amendment can change what later reviews count as, so its card is tallied afresh.
    for batch in batches(corrected):
        Tally.objects.filter(card__in=batch).delete()
        tallies += [row for card in batch for row in tallies_of_log(card, logs[card.pk])]
    insert_rows(Tally, TALLY_FIELDS, tallies)


def _row(card: Card, event: Event, before: object) -> tuple[object, ...]:
    return (
        card.owner_id,
        card.pk,
        card.sequence,
        card.policy_id,
        event.kind.value,
        event.at,
        date.fromordinal(event.day),
        event.rating.value if event.rating else None,
        event.signal.value if event.signal else "",
        event.latency_ms,
        event.target,
        event.data,
        before,
        card.state,
    )
