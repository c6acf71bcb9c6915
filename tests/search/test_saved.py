import pytest
from django.template import RequestContext, Template

from apps.memory.operations.decks import save_deck
from apps.search import operations
from apps.search.operations import save_search
from tests.factories import make_deck

NEW = "/library/searches/new/"


@pytest.fixture
def saved(learner, now):
    return save_search(owner=learner, name="Exam", query="tag:exam1 -is:suspended", now=now)


def listed(learner):
    return list(learner.saved_searches.order_by("id").values_list("name", "query"))


def test_saving_leads_to_the_results_and_a_second_tap_adds_nothing(learner_client, learner):
    for _ in range(2):
        response = learner_client.post(NEW, {"name": " Due  verbs ", "query": "tag:verb is:due"})
        assert response["Location"] == "/library/items/?q=tag%3Averb+is%3Adue"
    assert listed(learner) == [("Due verbs", "tag:verb is:due")]


@pytest.mark.parametrize(
    ("name", "query", "sentence"),
    [
        ("EXAM", "dog", "You have a search called “EXAM” already."),
        ("Other", "(dog", "The bracket at “(dog” is never closed."),
        ("Other", "is:late", "In “is:late”"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(
    learner_client, learner, saved, name, query, sentence
):
    page = learner_client.post(NEW, {"name": name, "query": query}).text
    assert sentence in page
    assert f'value="{query}"' in page
    assert listed(learner) == [("Exam", "tag:exam1 -is:suspended")]


def test_there_is_room_for_only_so_many(learner_client, saved, monkeypatch):
    monkeypatch.setattr(operations, "MAX_SAVED_SEARCHES", 1)
    assert "Delete one first" in learner_client.post(NEW, {"name": "B", "query": "b"}).text


def test_a_search_is_changed_and_deleted_without_its_cards(learner_client, learner, saved):
    make_deck(learner)
    learner_client.post(f"/library/searches/{saved.uuid}/", {"name": "exam", "query": "hund"})
    assert listed(learner) == [("exam", "hund")]
    learner_client.post(f"/library/searches/{saved.uuid}/delete/")
    assert (listed(learner), learner.cards.count()) == ([], 3)
    assert "None yet" in learner_client.get("/library/searches/").text


@pytest.fixture
def shortcuts(rf, learner):
    def render(query, deck=None):
        request = rf.get("/here/")
        request.user = learner
        context = RequestContext(request, {"query": query, "deck": deck})
        return Template("{% load searches %}{% saved_searches query deck %}").render(context)

    return render


def test_a_search_in_a_deck_is_saved_with_that_deck(shortcuts, learner):
    html = shortcuts("a or b", make_deck(learner))
    assert f'"{NEW}?q=deck%3AGerman%20%28a%20or%20b%29"' in html
    assert '"/here/?q=rated%3A7%3A1"' in html


def test_a_saved_search_is_offered_for_editing_and_not_for_saving(shortcuts, saved):
    html = shortcuts(saved.query)
    assert ("Edit this search" in html, "Save this search" in html) == (True, False)
    assert "this search" not in shortcuts("") + shortcuts("(dog")


def test_a_saved_search_follows_a_deck_that_is_renamed(learner, now):
    make_deck(learner, name="Bio_1::Heart")
    queries = ["deck:bio_1::Heart or -deck:Bio\\_1", "deck:Bio_10  deck:Bio* tag:Bio_1"]
    for name, query in zip("ab", queries, strict=True):
        save_search(owner=learner, name=name, query=query, now=now)
    parent = learner.decks.get(name="Bio_1")
    parent.name = "Year 1::Bio"
    save_deck(deck=parent)
    assert listed(learner) == [
        ("a", '"deck:Year 1::Bio::Heart" or -"deck:Year 1::Bio"'),
        ("b", queries[1]),
    ]
