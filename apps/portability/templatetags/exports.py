from typing import Any

from django import template
from django.utils import timezone

from apps.accounts.models import Learner

from ..exports.queries import ready_files

register = template.Library()


@register.inclusion_tag("portability/_ready_exports.html")
def ready_exports(learner: Learner) -> dict[str, Any]:
    return {"files": ready_files(learner, timezone.now())}
