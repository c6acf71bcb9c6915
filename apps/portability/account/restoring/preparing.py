"""The steps of a restore. All but the last leave the database alone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from typing import IO, Any, TypeVar

from django.apps import apps

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.memory.operations.totals import adjust_totals, counts_of
from apps.memory.upgrading import mend_version_1

from ...outcomes import Progress, Report
from ..versions import upgraded
from .errors import DamagedError
from .reading import AccountFile
from .renaming import rename_taken
from .replaying import replay_cards
from .saving import require_empty, save_account
from .staging import Stage, check_links, count_of, open_stage, stage_rows

T = TypeVar("T")

REPORTS_OF_PROGRESS = 40


def prepare_restore(
    learner: Learner, stream: IO[bytes], progress: Progress
) -> Callable[[datetime], Report]:
    file = AccountFile(stream)
    require_empty(learner)
    with ExitStack() as on_failure:
        stage = on_failure.enter_context(closing(open_stage()))
        report = _stage(stage, file, progress)
        on_failure.pop_all()
    progress("Saving your account", 0.8)

    def save(now: datetime) -> Report:
        with closing(stage), learner_lock(learner.pk):
            save_account(stage, learner)
            if file.heading.version == 1:
                mend_version_1(apps, now=now, owner=learner.pk)
            # Last, since mending rewrites tallies.
            adjust_totals(added=counts_of(learner.tallies.all()))
        return report

    return save


def _stage(stage: Stage, file: AccountFile, progress: Progress) -> Report:
    def told(step: str, things: Iterable[T], total: int, start: float) -> Iterator[T]:
        for done, thing in enumerate(things):
            if done % max(total // REPORTS_OF_PROGRESS, 1000) == 0:
                progress(step, start + 0.4 * min(done / max(total, 1), 1))
            yield thing

    rows = upgraded(file.rows(), file.heading.version)
    try:
        stage_rows(stage, told("Reading the file", rows, sum(file.heading.counts.values()), 0))
    except (LookupError, TypeError, ValueError) as error:
        raise DamagedError("it is not as its version of the format describes") from error
    check_links(stage)
    rename_taken(stage)
    cards = count_of(stage, "memory.card")
    mended = sum(told("Checking your history", replay_cards(stage), cards, 0.4))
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
