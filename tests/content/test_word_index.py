import pytest
from django_q.models import OrmQ, Schedule

from apps.content import tasks, word_index
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.word_index import having_word, unindexed_items
from apps.memory.sides import sides_of
from apps.practice.checking import check_answer
from apps.practice.matching import Strictness
from tests.factories import card_of, delete, make_deck, numbered_words

DRAFTS = [
    ItemDraft("Hund", "dog"),
    ItemDraft("Katze", "cat; puss", accepted=("moggy",)),
    ItemDraft("Kaffeehaus", "the café"),
    ItemDraft("Lächeln", "🙂"),
]


def mistaken_for(learner, typed):
    card = card_of(learner, "Hund")
    _, other = check_answer(typed, card=card, sides=sides_of(card), strictness=Strictness())
    return other and Item.objects.get(pk=other).front


@pytest.mark.parametrize("is_indexed", [False, True])
def test_another_cards_answer_is_known_before_and_after_indexing(learner, now, is_indexed):
    make_deck(learner, DRAFTS)
    if is_indexed:
        tasks.index_words()
    assert unindexed_items().exists() != is_indexed
    typed = ["Cat!", "puss", "moggy", "café", "🙂", "cow", "ca", ""]
    assert [mistaken_for(learner, each) for each in typed] == [
        *("Katze", "Katze", "Katze", "Kaffeehaus", "Lächeln"),
        *(None, None, None),
    ]


def test_an_edit_counts_at_once_and_is_indexed_later(learner, now):
    make_deck(learner)
    tasks.index_words()
    item = learner.items.get(front="Katze")
    item.back = "tomcat"
    item.save()
    assert (mistaken_for(learner, "tomcat"), mistaken_for(learner, "cat")) == ("Katze", None)
    tasks.index_words()
    assert mistaken_for(learner, "tomcat") == "Katze"
    assert not Item.objects.filter(having_word(learner.pk, "cat")).exists()


def test_nothing_is_found_in_the_bin_or_in_another_account(learner, now, django_user_model):
    make_deck(django_user_model.objects.create_user("other@example.com"), {"Kuh": "cow"})
    make_deck(learner)
    delete(learner.items.filter(front="Katze"))
    assert (mistaken_for(learner, "cow"), mistaken_for(learner, "cat")) == (None, None)
    tasks.index_words()
    assert (mistaken_for(learner, "cow"), mistaken_for(learner, "cat")) == (None, None)


def test_the_job_is_hourly_and_leaves_the_rest_to_another(learner, now, schedules, monkeypatch):
    assert Schedule.objects.get(func="apps.content.tasks.index_words").schedule_type == "H"
    monkeypatch.setattr(word_index, "ITEMS_PER_BATCH", 2)
    monkeypatch.setattr(tasks, "SECONDS_PER_JOB", -1)
    make_deck(learner, numbered_words(5))
    tasks.index_words()
    assert unindexed_items().count() == 3
    assert [job.func() for job in OrmQ.objects.all()] == ["apps.content.tasks.index_words"]
