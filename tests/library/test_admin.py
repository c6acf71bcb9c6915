import pytest
from django.urls import reverse

from apps.accounts.models import Learner
from apps.classes.models import Share
from apps.content.models import Deck, Item
from apps.memory.models import Card, Policy, ReviewEvent
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review


@pytest.fixture
def operator(client, learner, now):
    make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    client.force_login(Learner.objects.create_superuser("operator@example.com"))
    return client


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


@pytest.mark.parametrize("model", [Deck, Item, Card, Policy, ReviewEvent])
def test_rows_can_be_found_and_read_but_not_added_or_deleted(
    operator, model, django_assert_num_queries
):
    pk = model.objects.first().pk
    with django_assert_num_queries(4):
        listed = operator.get(url(model, "changelist"), {"q": "learner@example.com"})
    assert listed.context["cl"].result_count == model.objects.count()
    assert operator.get(url(model, "change", pk)).status_code == 200
    assert operator.get(url(model, "add")).status_code == 403
    assert operator.post(url(model, "delete", pk), {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("model", [Card, Policy, ReviewEvent])
def test_state_and_logs_cannot_be_edited(operator, model):
    assert operator.post(url(model, "change", model.objects.first().pk)).status_code == 403


def test_an_operator_takes_a_link_down(operator, learner):
    share = Share.objects.create(deck=learner.decks.get())
    operator.post(url(Share, "delete", share.pk), {"post": "yes"})
    assert (Share.objects.count(), Deck.objects.count()) == (0, 1)
