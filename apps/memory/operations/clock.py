"""Recovering from a server clock that ran ahead for a while and has been corrected."""

from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.conf import settings
from django.db.models import DateTimeField, Exists, F, Max, Min, OuterRef

from apps.accounts.erasure.rows import rows_in
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..events import Event, Kind, ordered
from ..models import Card
from ..replay import id_batches, logs_of, with_policies
from .log import append_events

# A smaller error mends itself soon, and another program's history may be a day ahead of ours.
TOLERANCE = timedelta(days=2)
# A clock that says it is earlier than this is the one that is wrong.
FIRST_RELEASE = datetime(2026, 1, 1, tzinfo=UTC)


def recover_from_clock(*, learner: Learner, now: datetime, error: timedelta | None = None) -> None:
    """Moves back what the learner did while the clock was ahead, keeping the gaps between.

    `error` is how far ahead it was, where that is known.
    """
    cards = Card.with_bin.filter(owner=learner)
    logged_ahead = cards.filter(last_at__gt=now + TOLERANCE).values("id")
    buried_ahead = cards.buried(learner.study_day(now + TOLERANCE)).values("id")
    if now < FIRST_RELEASE or not logged_ahead.union(buried_ahead, all=True).exists():
        return
    with learner_lock(learner.pk):
        # A burial is not logged, so it may be the only trace. It never lasts beyond tomorrow.
        tomorrow = learner.study_day(now) + 1
        cards.buried(tomorrow).update(buried_until=tomorrow)
        ahead = cards.filter(last_at__gt=now)
        shift = _shift(learner, now, error) if logged_ahead.exists() else None
        if shift is None:
            return
        for batch in id_batches(ahead):
            found = with_policies(batch)
            logs, changes = logs_of(found), []
            for card in found:
                for entry in ordered(logs[card.pk]):
                    if entry.event.at > now:
                        at = entry.event.at - shift
                        day = learner.study_day(at)
                        changes.append((card, Event(Kind.REDATE, at, day, target=entry.sequence)))
            append_events(changes)
        _move_other_dates(learner, now, shift)


def _shift(learner: Learner, now: datetime, error: timedelta | None) -> timedelta | None:
    """None if the log shows no leap ahead, as when it is the clock now that is behind."""
    corrections = learner.events.filter(card=OuterRef("card"), target=OuterRef("sequence"))
    events = learner.events.filter(~Exists(corrections.filter(kind=Kind.REDATE)))
    ahead = events.filter(at__gt=now).aggregate(first=Min("at"), last=Max("at"), id=Min("id"))
    least: timedelta = ahead["last"] - now
    before = events.filter(id__lt=ahead["id"]).aggregate(last=Max("at"))["last"]
    trusted = [time for time in (before, learner.joined_at) if time and time <= now]
    if not trusted:
        return max(least, error or least)
    leap: timedelta = ahead["first"] - max(trusted)
    if leap < max(ahead["last"] - ahead["first"], TOLERANCE):
        return None
    # With nothing else to go by, the answers go midway between the last sound time and now.
    return max(least, min(error or (least + leap) / 2, leap))


def _move_other_dates(learner: Learner, now: datetime, shift: timedelta) -> None:
    for label, names in settings.DATED_FIELDS.items():
        model = apps.get_model(label)
        rows = rows_in(model, learner.pk)[0]
        for name in names:
            if isinstance(model._meta.get_field(name), DateTimeField):
                rows.filter(**{f"{name}__gt": now}).update(**{name: F(name) - shift})
                continue
            # These may rightly lie some days ahead.
            for row in rows.filter(**{f"{name}__gt": (now + shift / 2).date()}):
                rows.filter(pk=row.pk).update(**{name: getattr(row, name) - shift})
