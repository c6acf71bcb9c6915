from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from apps.accounts.models import Learner

from ..models import PasswordReset
from ..queries import teaching
from ..results.table import Cell, Row, Table, latest_tables

RESET_SHOWN_FOR = timedelta(days=14)

register = template.Library()
register.simple_tag(teaching)


@register.inclusion_tag("classes/results/_taught.html")
def classes_taught(learner: Learner) -> dict[str, Any]:
    return {"tables": latest_tables(learner, timezone.now()) if learner.has_joined_class else []}


@register.filter
def cell_text(cell: Cell | None) -> str:
    if cell is None:
        return ""
    if cell.is_test:
        score = f"{cell.score}/{cell.out_of}" if cell.is_done else "Not taken"
    else:
        score = "✓ Done" if cell.is_done else f"{cell.score}/{cell.out_of}"
    return f"{score}, overdue" if cell.is_overdue else score


@register.filter
def cells_in(row: Row, table: Table) -> SafeString:
    """A template would take ten times as long over hundreds. They hold nobody's text."""
    cells = (row.cells.get(each.pk) for each in table.assignments)
    return mark_safe("".join(f'<td class="{_tone(c)}">{cell_text(c) or "–"}</td>' for c in cells))


def _tone(cell: Cell | None) -> str:
    if cell is None or (cell.is_test and cell.is_done):
        return ""
    return "success" if cell.is_done else "error" if cell.is_overdue else ""


@register.simple_tag
def password_resets(learner: Learner, *, is_recent: bool = False) -> Any:
    if not learner.has_joined_class:
        return []
    resets = PasswordReset.objects.filter(learner=learner).select_related("teacher")
    if is_recent:
        resets = resets.filter(made_at__gt=timezone.now() - RESET_SHOWN_FOR)
    return resets.order_by("-id")
