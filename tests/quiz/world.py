from django.utils import timezone

from apps.content.word_index import index_some_items
from apps.quiz.operations import Message, send


def populate(learner):
    for text in ["study create SECRET chat en de", "study add SECRET = geheim", "study quiz", "x"]:
        send(learner=learner, message=Message(text), now=timezone.now())
    index_some_items(learner.pk)
