"""Setting due dates, renaming tags, and changes that are large enough to be jobs."""

from collections import Counter

import pytest
from django.urls import resolve, reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.jobs.failures import JobError
from apps.jobs.models import Job
from apps.library.changes import running
from apps.library.changes.base import Change
from apps.library.changes.tags import RenameTag
from apps.library.merging import operations as merging
from apps.library.replacing import operations as replacing
from apps.memory.verification import all_differences
from apps.search.operations import save_search
from tests.factories import make_deck, numbered_words
from tests.library.test_browser import ITEMS, act
from tests.library.test_replacing import said
from tests.worker import run_jobs

TAGS = "/library/tags/all/"


def tagged(learner, *tags):
    make_deck(
        learner,
        [ItemDraft(f"Wort {n}", "word", tags=tuple(each.split())) for n, each in enumerate(tags)],
    )


def tags():
    return list(Item.objects.order_by("id").values_list("tags", flat=True))


def set_due(client, first, last=""):
    return act(client, ITEMS, "due", everything="on", first_day=first, last_day=last)


def test_cards_are_spread_evenly_over_a_range(learner_client, learner, now):
    make_deck(learner, numbered_words(12))
    act(learner_client, ITEMS, "suspend", "Wort 1", "Wort 2")
    assert set_due(learner_client, "2026-03-04", "2026-03-08") == (
        "Made 10 questions due between 4 Mar 2026 and 8 Mar 2026. Left 2 suspended questions."
    )
    assert Counter(card.due_on.day for card in learner.cards.active()) == dict.fromkeys(
        range(4, 9), 2
    )
    set_due(learner_client, "2026-04-01", "2027-03-31")
    assert len({card.due_on.month for card in learner.cards.active()}) >= 8
    assert set_due(learner_client, "2026-03-02").startswith("Made 10 questions due on 2 Mar 2026.")


@pytest.mark.parametrize(
    ("first", "last", "sentence"),
    [
        ("", "", "Choose today or a later day."),
        ("2026-03-01", "", "Choose today or a later day."),
        ("2026-03-09", "2026-03-08", "The last day comes before the first."),
        ("2026-03-09", "9999-12-31", "A due date can be up to 100 years away."),
    ],
)
def test_an_impossible_day_is_refused(learner_client, learner, now, first, last, sentence):
    make_deck(learner)
    assert sentence in set_due(learner_client, first, last)
    assert not learner.events.exists()


def test_a_tag_is_renamed_with_those_beneath_it_and_in_saved_searches(learner_client, learner, now):
    tagged(learner, "exam", "Exam::one x", "exam::one test::one", "example a::exam")
    search = save_search(owner=learner, name="S", query="(tag:exam::one OR -tag:example)", now=now)
    other = save_search(owner=learner, name="T", query="exam OR tag:x", now=now)
    listed = {tag.name.lower(): tag.items for tag in learner_client.get(TAGS).context["page"]}
    assert (listed["exam"], listed["exam::one"], listed["a"]) == (3, 2, 1)

    done = learner_client.post(TAGS, {"old": "exam", "new": "test"}, follow=True)

    assert said(done) == "Renamed the tag on 3 cards."
    assert tags() == ["test", "test::one x", "test::one", "example a::exam"]
    assert dict(learner.saved_searches.values_list("pk", "query")) == {
        search.pk: "tag:test::one or -tag:example",
        other.pk: "exam OR tag:x",
    }


@pytest.mark.parametrize("new", ["", "two words", "a,b", "a::", "x" * 101, "x" * 99])
def test_a_bad_name_changes_no_tag(learner_client, learner, new):
    tagged(learner, "a::b")
    learner_client.post(TAGS, {"old": "a", "new": new})
    assert tags() == ["a::b"]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(running, "MAX_BATCHES_AT_ONCE", 1)
    monkeypatch.setattr(Change, "batch_size", 2)
    monkeypatch.setattr(merging, "ITEMS_PER_BATCH", 2)
    monkeypatch.setattr(replacing, "ITEMS_PER_BATCH", 2)


@pytest.mark.parametrize(
    ("url", "fields", "message"),
    [
        (ITEMS, {"action": "delete"}, "Moved 6 cards to the bin."),
        (
            ITEMS,
            {"action": "due", "first_day": "2026-03-09"},
            "Made 6 questions due on 9 Mar 2026.",
        ),
        (ITEMS, {"action": "tag", "tags": "b"}, "Tagged 6 cards."),
        (TAGS, {"old": "a", "new": "b"}, "Renamed the tag on 6 cards."),
        ("/library/replace/?find=word&replacement=x", {}, "Replaced it in 6 cards."),
        ("/library/merge/", {"alike": ""}, "Merged 3 duplicates into 3 cards."),
    ],
)
def test_a_large_change_is_a_job_on_what_matched_then(
    learner_client, learner, now, small_batches, url, fields, message
):
    make_deck(learner, [ItemDraft(front, "word", tags=("a",)) for front in "aAbBcC"])
    job_page = learner_client.post(url, fields | {"everything": "on"}).url
    assert resolve(job_page).view_name == "jobs:job"
    make_deck(learner, [ItemDraft("later", "word", tags=("a",))], "Later")
    run_jobs()
    assert said(learner_client.get(job_page, follow=True)) == message
    assert learner.bin_entries.count() <= 1
    assert list(all_differences()) == []


def test_a_job_that_fails_midway_does_nothing_twice(
    learner_client, learner, small_batches, monkeypatch
):
    tagged(learner, *"aaaaa")
    job_page = learner_client.post(TAGS, {"old": "a", "new": "a::b"}).url
    apply = RenameTag.apply

    def fail_on_the_second(self, learner, ids, counts, now):
        apply(self, learner, ids, counts, now)
        if counts["changed"] > 2:
            raise JobError("Stop.", can_retry=True)

    with monkeypatch.context() as patch:
        patch.setattr(RenameTag, "apply", fail_on_the_second)
        run_jobs()
    assert "Stop. So far: Renamed the tag on 2 cards." in learner_client.get(job_page).text
    learner_client.post(reverse("jobs:retry", args=[Job.objects.get().uuid]))
    run_jobs()
    assert tags() == ["a::b"] * 5
