from django.utils import timezone

from apps.llm.operations import create_run
from tests.llm.jobs import FIND_QUOTE, QUESTION


def populate(learner):
    question = QUESTION.model_copy(update={"source": "SECRET source"})
    create_run(job=FIND_QUOTE, data=question, owner=learner, now=timezone.now())
