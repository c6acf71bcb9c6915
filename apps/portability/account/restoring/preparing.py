"""The steps of a restore. The file is checked whole before anything is written."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from typing import IO, Any, TypeVar

from django.apps import apps
from django.db.models import Max

from apps.accounts.long_transactions import Steps
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.upgrading import mark_extra_entries
from apps.memory.models import Tally
from apps.memory.operations.totals import adjust_totals, counts_of
from apps.memory.upgrading import mending_version_1
from apps.memory.upgrading_decks import completing_trees
from apps.notes.upgrading import redraw_notes
from apps.remediation.upgrading import separate_hooks

from ...hiding.rows import HiddenRows
from ...outcomes import Progress, Report, Save, share_of
from ..versions import upgraded
from .errors import DamagedError
from .reading import AccountFile
from .renaming import rename_taken
from .replaying import replay_cards
from .saving import require_empty, save_profile, save_rows, staged_media
from .staging import Stage, check_links, count_of, open_stage, stage_rows

T = TypeVar("T")

REPORTS_OF_PROGRESS = 40
CHECKED_BY = 0.6
FILES_SAVED_BY = 0.7
DAYS_COUNTED_PER_STEP = 30


def prepare_restore(learner: Learner, stream: IO[bytes], progress: Progress) -> Save:
    file = AccountFile(stream)
    require_empty(learner)
    with ExitStack() as on_failure:
        stage = on_failure.enter_context(closing(open_stage()))
        report = _stage(stage, file, share_of(progress, 0, CHECKED_BY))
        on_failure.pop_all()

    def save(hidden: HiddenRows, now: datetime) -> Steps[Report]:
        hidden.save_media(staged_media(stage), share_of(progress, CHECKED_BY, FILES_SAVED_BY))
        return steps(now)

    def steps(now: datetime) -> Steps[Report]:
        with closing(stage):
            newest_tally = Tally.objects.aggregate(id=Max("id", default=0))["id"]
            days = [day for (day,) in stage.execute("SELECT day FROM days ORDER BY day")]
            yield from save_rows(stage, learner)
            if file.heading.version == 1:
                for _ in mending_version_1(apps, now=now, owner=learner.pk):
                    yield 1
                for _ in completing_trees(apps, owner=learner.pk):
                    yield 1
                mark_extra_entries(apps, owner=learner.pk)
                separate_hooks(apps, owner=learner.pk)
                for _ in redraw_notes(apps, owner=learner.pk):
                    yield 1
            # After mending, which rewrites tallies. Older ones are another import's, and counted.
            tallies = learner.tallies.filter(id__gt=newest_tally, result__in=Tally.Result.values)
            for batch in batches(days, DAYS_COUNTED_PER_STEP):
                adjust_totals(added=counts_of(tallies.filter(day__in=batch)))
                yield 1
            save_profile(stage, learner)
        return report

    return save


def _stage(stage: Stage, file: AccountFile, progress: Progress) -> Report:
    def told(step: str, things: Iterable[T], total: int, start: float) -> Iterator[T]:
        for done, thing in enumerate(things):
            if done % max(total // REPORTS_OF_PROGRESS, 1000) == 0:
                progress(step, start + 0.5 * min(done / max(total, 1), 1))
            yield thing

    rows = upgraded(file.rows(), file.heading.version)
    try:
        stage_rows(stage, told("Reading the file", rows, sum(file.heading.counts.values()), 0))
    except (LookupError, TypeError, ValueError) as error:
        raise DamagedError("it is not as its version of the format describes") from error
    check_links(stage)
    rename_taken(stage)
    cards = count_of(stage, "memory.card")
    mended = sum(told("Checking your history", replay_cards(stage), cards, 0.5))
    stage.execute('CREATE TABLE days AS SELECT DISTINCT day FROM "memory.tally"')
    notices = ["Your account is restored. Its e-mail address and password are unchanged."]
    if mended:
        notices.append(f"Cards whose schedule was worked out again from history: {mended:,}.")
    reviews = stage.execute("""SELECT COUNT(*) FROM "memory.reviewevent" WHERE kind = 'review'""")
    return Report(
        decks=[name for (name,) in _outside_bin(stage, "name", "content.deck")],
        items=_outside_bin(stage, "COUNT(*)", "content.item")[0][0],
        cards=_outside_bin(stage, "COUNT(*)", "memory.card")[0][0],
        reviews=reviews.fetchone()[0],
        media=count_of(stage, "content.media"),
        notices=notices,
    )


def _outside_bin(stage: Stage, column: str, table: str) -> list[Any]:
    return stage.execute(f'SELECT {column} FROM "{table}" WHERE bin_entry IS NULL').fetchall()
