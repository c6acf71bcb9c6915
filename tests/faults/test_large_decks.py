"""A worker killed in the middle of a batch."""

from django.urls import reverse

from apps.content.models import BinEntry, Item
from apps.jobs.models import Job
from tests.factories import make_deck, numbered_words
from tests.faults.site import let_pass
from tests.jobs.scripts import job_url
from tests.serve.processes import eventually


def test_the_worker_notices_a_killed_deletion_and_finishes_it(site, learner):
    deck = make_deck(learner, numbered_words(2001))
    site.start()
    site.trap.set('DELETE FROM "content_binentry"')  # As the second batch joins the first.
    site.send(reverse("library:delete_deck", args=[deck.uuid]), {})

    site.kill_caught()

    assert (deck.entries.count(), Job.objects.get().status) == (1801, "running")
    let_pass(seconds=25)
    eventually(Job.objects.filter(status="done", try_number=2).exists)
    assert "Moved German to the bin." in site.send(job_url("job", deck))
    assert Item.with_bin.filter(bin_entry=BinEntry.objects.get(kind="deck")).count() == 2001
