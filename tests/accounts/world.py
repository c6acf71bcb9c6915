from datetime import timedelta

from django.utils import timezone

from apps.accounts.models import UndoRecord


def populate(learner):
    expires_at = timezone.now() + timedelta(hours=1)
    learner.submissions.create(key=learner.uuid.hex, location="/", expires_at=expires_at)
    UndoRecord.objects.create(owner=learner)
