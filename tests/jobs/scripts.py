"""What happens to the job about a row, in other apps' tests."""

from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from django.urls import reverse
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.jobs.models import Job
from apps.jobs.operations import retry_job
from apps.jobs.watching import end_dead_jobs
from apps.jobs.work import Work
from tests.worker import run_jobs


def job_about(row):
    return Job.objects.about(row).first()


def job_url(name, row):
    return reverse(f"jobs:{name}", args=[job_about(row).uuid])


def retry(row):
    retry_job(job=job_about(row), now=timezone.now())


@contextmanager
def before_report(number, action):
    """Does something between two batches: just before a job's nth report of progress."""
    progress, reports = Work.progress, []

    def report(work, *arguments):
        reports.append(arguments)
        if len(reports) == number:
            with learner_lock(work.job.owner_id):
                action()
        progress(work, *arguments)

    with patch.object(Work, "progress", report):
        yield
    assert len(reports) >= number


def run_until_killed(report):
    """The worker dies just before its nth report, with no chance to say so, and is missed."""

    def die():
        raise SystemExit

    with patch("apps.jobs.tasks.fail_job"), before_report(report, die):
        try:
            run_jobs()
        except SystemExit:
            end_dead_jobs(timezone.now() + timedelta(seconds=25))
