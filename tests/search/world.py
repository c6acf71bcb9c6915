from django.utils import timezone

from apps.search.operations import save_search


def populate(learner):
    save_search(owner=learner, name="SECRET search", query="SECRET is:due", now=timezone.now())
