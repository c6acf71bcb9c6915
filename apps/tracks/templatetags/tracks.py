from django import template
from django.utils import timezone

from apps.accounts.models import Learner

from ..letters import own_letters
from ..overview import Overview, overviews

register = template.Library()
register.filter(own_letters)


@register.simple_tag
def track_overviews(learner: Learner) -> list[Overview]:
    return overviews(learner, timezone.now())
