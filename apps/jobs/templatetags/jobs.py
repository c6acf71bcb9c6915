from typing import Any

from django import template
from django.utils import timezone

from apps.accounts.models import Learner
from apps.jobs.models import Job
from apps.jobs.operations import end_if_dead
from apps.jobs.polling import poller_context
from apps.jobs.work import task_of

register = template.Library()


@register.inclusion_tag("jobs/_status.html")
def job_status(
    job: Job,
    url: str = "",
    target: str = "this",
    swap: str = "outerHTML",
    method: str = "get",
    label: str = "",
) -> dict[str, Any]:
    """Shows a job's progress with Cancel, or why it stopped with Retry.

    When the job ends or is retried the page reloads or, given `url`, that replaces `target`.
    `swap` and `method` are HTMX's, for that request. `label` says what the page is waiting for.
    """
    task = task_of(job)
    return {
        **poller_context(job, timezone.now(), is_fragment=bool(url)),
        "task": task,
        "explanation": task.explain(job) if job.has_stopped else "",
        "label": label,
        "url": url,
        "target": target,
        "swap": swap,
        "method": method,
    }


@register.inclusion_tag("jobs/_list.html")
def job_list(learner: Learner) -> dict[str, Any]:
    """The work that is under way, has failed or was left half done, each with a link."""
    now, jobs = timezone.now(), []
    for job in learner.jobs.exclude(status=Job.Status.DONE).filter(is_dismissed=False):
        task = task_of(job)
        if task.is_listed and (job.status != Job.Status.CANCELLED or task.cancel_leaves):
            end_if_dead(job=job, now=now)
            jobs.append(job)
    return {"jobs": sorted(jobs, key=lambda job: job.pk)}
