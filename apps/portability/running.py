"""Carries out an import, in the worker and on the command line alike."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID, uuid4

from django.db import DatabaseError, connection
from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.locking import wait_for_hold
from apps.accounts.long_transactions import Steps, run_long_transaction
from apps.accounts.models import Learner
from apps.content.bulk import tuned_for_import
from apps.content.models import DeckItem, Item
from apps.memory.models import Card, ReviewEvent, Tally

from .hiding.rows import HiddenRows
from .hiding.tasks import call_off, import_entries
from .outcomes import Progress, Report, Save, no_progress

LAST_STEP = "Adding it to your library"
ROWS_THAT_CHANGE_PLANS = 5000
GROWING = (Item, DeckItem, Card, ReviewEvent, Tally)


@tuned_for_import()
def import_file(
    *,
    owner: Learner,
    prepare: Callable[[Progress], Save],
    key: UUID | None = None,
    progress: Progress = no_progress,
    finish: Callable[[Report], object] = lambda report: None,
) -> Report:
    """Reads with `prepare`, and saves it all or nothing. Call it outside any transaction.

    The file must stay open until this returns. `progress` is called as it goes and `finish` inside
    the last transaction, and either may raise to call the import off. `key` names the import
    for `clear_import`, and may be used again for another try.
    """
    wait_for_hold(owner.pk)
    if key:
        call_off(import_entries().filter(name=str(key)))  # An earlier try may have been killed.
    hidden, done_before = HiddenRows(owner, key or uuid4()), 0.0

    def report_ahead(step: str, done: float) -> None:
        nonlocal done_before
        done_before = done
        progress(step, done)
        hidden.keep_alive()

    def report_last(done: float) -> None:
        progress(LAST_STEP, done_before + (1 - done_before) * done)
        hidden.keep_alive()

    try:
        steps = prepare(report_ahead)(hidden, timezone.now())
        report_last(0)
        report = run_long_transaction(
            learner_id=owner.pk,
            steps=_unless_called_off(steps, hidden),
            progress=report_last,
            finish=finish,
        )
        refresh_statistics(report)
        return report
    finally:
        # What cannot be cleared now stays hidden until the hourly purge.
        with suppress(DatabaseError, Learner.DoesNotExist):
            hidden.destroy()


def clear_import(key: UUID) -> None:
    """Has the worker delete what a killed import left. Quick, and safe to call for any import."""
    call_off(import_entries().filter(name=str(key)))
    if Learner.objects.exclude(held_at=None).exists():
        async_task("apps.portability.hiding.tasks.clear_abandoned_imports")


def _unless_called_off(steps: Steps[Report], hidden: HiddenRows) -> Steps[Report]:
    hidden.check()
    return (yield from steps)


def refresh_statistics(report: Report) -> None:
    """Until it knows that tables have grown, PostgreSQL may choose plans that take minutes."""
    is_large = report.cards + report.reviews >= ROWS_THAT_CHANGE_PLANS
    if is_large and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in GROWING:
                cursor.execute(f'ANALYZE (SKIP_LOCKED) "{model._meta.db_table}"')
