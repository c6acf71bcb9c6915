from io import BytesIO

from django.utils import timezone

from apps.jobs.files import store_file
from apps.jobs.operations import start_job
from tests.jobs.tasks import Count


def populate(learner):
    now = timezone.now()
    start_job(task=Count, owner_id=learner.pk, title="SECRET job", now=now, enqueue=False)
    store_file(
        owner_id=learner.pk,
        source=BytesIO(b"SECRET file"),
        name="SECRET.txt",
        content_type="text/plain",
        now=now,
    )
