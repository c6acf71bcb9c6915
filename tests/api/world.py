from django.utils import timezone

from apps.api.tokens.operations import create_token


def populate(learner):
    create_token(owner=learner, name="SECRET token", read_only=False, now=timezone.now())
    learner.file_names.create(name="SECRET.png", media=learner.media.earliest("id"))
