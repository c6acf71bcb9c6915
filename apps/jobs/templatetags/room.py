from django import template
from django.utils import timezone

from apps.jobs.failures import lacked_room
from apps.jobs.models import Job

register = template.Library()


@register.simple_tag
def waits_for_room(job: Job) -> bool:
    """On a full disk the worker can neither take a job nor beat for it."""
    now = timezone.now()
    is_stranded = job.status == Job.Status.WAITING and job.is_silent(now)
    return is_stranded and lacked_room(since=job.beat_at, now=now)
