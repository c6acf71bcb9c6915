"""Pupils by assignments, with those who need help first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from apps.accounts.models import Learner
from apps.practice.figures import percentage

from ..assignments.contents import keep_current
from ..models import Assignment, Team, Work
from ..queries import assignments_of, pupils_of, teaching

MAX_CLASSES_ON_TODAY = 12
MIN_ANSWERS_TO_JUDGE = 5
STRUGGLING_BELOW_PERCENT = 60


class Cell(NamedTuple):
    """Learnt out of the assignment's cards or, in a test, right out of its questions."""

    score: int
    out_of: int
    is_done: bool
    is_overdue: bool
    is_test: bool


@dataclass(slots=True)
class Row:
    uuid: UUID
    name: str
    cells: dict[int, Cell] = field(default_factory=dict)
    """By assignment id. One that the pupil was not given has none."""
    right: int = 0
    graded: int = 0
    overdue: int = 0
    progress: float = 0

    @property
    def percent_right(self) -> int | None:
        return percentage(self.right, self.graded)

    @property
    def is_struggling(self) -> bool:
        is_low = 100 * self.right < STRUGGLING_BELOW_PERCENT * self.graded
        return is_low and self.graded >= MIN_ANSWERS_TO_JUDGE

    @property
    def concern(self) -> str:
        if self.cells and not self.graded and not self.progress:
            return "Has not started"
        overdue = f"{self.overdue} overdue" if self.overdue else ""
        low = f"{self.percent_right}% right" if self.is_struggling else ""
        return " · ".join(filter(None, (overdue, low)))

    @property
    def urgency(self) -> tuple[int, bool, float, str]:
        """The most urgent sorts first."""
        progress = self.progress / len(self.cells) if self.cells else 1
        return -self.overdue, not self.is_struggling, progress, self.name.casefold()


@dataclass(frozen=True)
class Table:
    assignments: Sequence[Assignment]
    rows: list[Row]
    given: dict[int, int]
    done: dict[int, int]
    """Both count pupils, by assignment id."""

    @property
    def columns(self) -> list[tuple[Assignment, int, int]]:
        return [(each, self.done[each.pk], self.given[each.pk]) for each in self.assignments]


def table_of(
    team: Team, assignments: Sequence[Assignment], today: date, *, pupil_id: int | None = None
) -> Table:
    """Two queries, whatever the size of the class."""
    pupils, work = pupils_of(team), Work.objects.filter(assignment__in=[a.pk for a in assignments])
    if pupil_id:
        pupils, work = pupils.filter(pk=pupil_id), work.filter(pupil=pupil_id)
    rows = {pk: Row(uuid, name) for pk, uuid, name in pupils.values_list("pk", "uuid", "name")}
    terms = {each.pk: (each.size, each.is_test, each.due_on < today) for each in assignments}
    table = Table(assignments, list(rows.values()), defaultdict(int), defaultdict(int))
    fields = ("pupil", "assignment", "learnt", "right", "close", "wrong", "out_of")
    for pk, assignment_id, learnt, right, close, wrong, out_of in work.values_list(*fields):
        if (row := rows.get(pk)) is None:
            continue
        size, is_test, is_past = terms[assignment_id]
        count, total = (right, out_of) if is_test else (learnt, size)
        is_done = out_of > 0 if is_test else learnt >= size
        is_overdue = is_past and not is_done
        row.cells[assignment_id] = Cell(count, total, is_done, is_overdue, is_test)
        row.right += right
        row.graded += out_of or right + close + wrong
        row.overdue += is_overdue
        row.progress += 1 if is_done else count / (total or 1)
        table.given[assignment_id] += 1
        table.done[assignment_id] += is_done
    table.rows.sort(key=lambda row: row.urgency)
    return table


def latest_tables(teacher: Learner, now: datetime) -> list[tuple[Team, Table]]:
    """Each class with the one assignment that is due next or, with none to come, was due last."""
    today, tables = teacher.study_date(now), []
    for place in teaching(teacher)[:MAX_CLASSES_ON_TODAY]:
        assignments = assignments_of(place.team).select_related("deck").defer("keys")
        shown = list(assignments.filter(due_on__gte=today).reverse()[:1] or assignments[:1])
        keep_current(shown, teacher)
        tables.append((place.team, table_of(place.team, shown, today)))
    return tables
