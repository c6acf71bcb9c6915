from io import BytesIO

from django.utils import timezone
from django_q.models import OrmQ

from apps.jobs.tasks import run_job
from apps.portability.exports.operations import start_export
from apps.portability.importers.base import Incoming
from apps.portability.operations import keep_upload
from tests.portability.anki.world import populate_anki


def populate(learner):
    now = timezone.now()
    keep_upload(incoming=Incoming(learner, "SECRET.csv", BytesIO(b"SECRET,word\n"), {}), now=now)
    populate_anki(learner)
    deck = learner.decks.get(name="SECRET from Anki")
    run_job(start_export(owner=learner, deck=deck, format="csv", now=now).pk)
    OrmQ.objects.latest("pk").delete()  # Its message, which no worker took.
