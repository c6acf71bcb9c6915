from typing import Any

from django import template

from apps.accounts.models import Learner
from apps.content.models import Item

from ..anki.conflicts.queries import open_conflicts

register = template.Library()


@register.inclusion_tag("portability/_conflicts_notice.html")
def anki_conflicts(learner: Learner, item: Item | None = None) -> dict[str, Any]:
    conflicts = open_conflicts(learner)
    if item:
        conflicts = conflicts.filter(item=item)
    return {"count": conflicts.values("item").distinct().count(), "item": item}
