from django.utils.module_loading import import_string
from django_q.models import OrmQ

from tests.lock_watch import watching


def run_jobs():
    """Do the worker's job inline until the queue is empty, and return how many jobs ran.

    A job's exception reaches the test.
    """
    count = 0
    while queued := OrmQ.objects.order_by("pk").first():
        job = queued.task
        queued.delete()
        function = job["func"] if callable(job["func"]) else import_string(job["func"])
        with watching():
            function(*job["args"], **job["kwargs"])
        count += 1
    return count
