import pytest
from django.test import Client
from django.urls import reverse

from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner
from apps.accounts.sign_ups import choose_sign_ups
from apps.classes.models import Share
from apps.classes.operations import create_team
from tests.classes.world import copy_for, publish
from tests.factories import make_deck, numbered_words
from tests.lessons.world import make_lesson

PASSWORD = "correct horse battery"


@pytest.fixture
def link(other_learner):
    return publish(make_deck(other_learner)).get_absolute_url()


def test_a_deck_goes_from_private_to_public_to_a_team_and_back(learner, learner_client, now):
    deck, team = make_deck(learner), create_team(owner=learner, name="Class", now=now)
    url = reverse("classes:share", args=[deck.uuid])
    deck_page = reverse("library:deck", args=[deck.uuid])
    assert url in learner_client.get(deck_page).text

    learner_client.post(url, {"audience": "public"})
    link = Share.objects.get().get_absolute_url()
    learner_client.post(url, {"audience": "public"})
    assert f"http://testserver{link}" in learner_client.get(url).text
    assert "Public link" in learner_client.get(deck_page).text

    create_team(owner=learner, name="Choir", now=now)
    assert "Choose at least one team" in learner_client.post(url, {"audience": "team"}).text
    learner_client.post(url, {"audience": "team", "teams": team.uuid})
    assert Share.objects.get().membership.team == team
    assert Client().get(link).status_code == 404

    learner_client.post(url, {"audience": "private", "teams": team.uuid})
    assert Share.objects.count() == 0


def test_a_deck_cannot_be_shared_with_strangers_team(learner, learner_client, other_learner, now):
    team = create_team(owner=other_learner, name="Class", now=now)
    url = reverse("classes:share", args=[make_deck(learner).uuid])
    assert learner_client.post(url, {"audience": "team", "teams": team.uuid}).status_code == 200
    assert Share.objects.count() == 0


def test_a_stranger_reads_a_public_deck_but_not_its_owners_address(client, link):
    text = client.get(link).text
    assert "Katze" in text
    assert "other@" not in text


def test_a_stranger_reads_a_public_lesson_with_its_text(client, learner):
    lesson = make_lesson(learner)
    text = client.get(publish(lesson.deck).get_absolute_url()).text
    assert "Hope is the thing with feathers\nThat perches in the soul," in text


def test_a_long_deck_is_read_in_pages(client, learner, django_assert_max_num_queries):
    link = publish(make_deck(learner, numbered_words(250))).get_absolute_url()
    with django_assert_max_num_queries(7):
        assert client.get(link, {"page": 3}).text.count('class="shared-item"') == 50


def test_a_reset_link_replaces_the_old_one(learner, learner_client):
    old = publish(make_deck(learner))
    learner_client.post(reverse("classes:reset_link", args=[old.deck.uuid]))
    assert Client().get(old.get_absolute_url()).status_code == 404
    assert Client().get(Share.objects.get().get_absolute_url()).status_code == 200


def test_a_link_ends_as_soon_as_its_owner_asks_to_be_forgotten(client, link, other_learner, now):
    forget_learner(learner=other_learner, now=now)
    assert client.get(link).status_code == 404


def test_copying_carries_on_after_signing_up(client, link):
    form = client.post(f"{link}copy/", {"sign_up": ""}).url
    fields = {"email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    assert "German is in your Library" in client.post(form, fields, follow=True).text
    assert Learner.objects.get(email="new@example.com").items.count() == 3


def test_copying_carries_on_after_logging_in(client, link, learner):
    form = client.post(f"{link}copy/").url
    client.post(form, {"username": learner.email, "password": PASSWORD}, follow=True)
    assert learner.items.count() == 3


def test_a_public_link_does_not_lift_a_pause_on_sign_ups(client, link, now):
    choose_sign_ups(is_open=False, now=now)
    assert "Sign up and copy" not in client.get(link).text
    assert client.post(f"{link}copy/", {"sign_up": ""}, follow=True).status_code == 403


def test_only_a_press_copies_and_only_once(learner, learner_client, link):
    assert learner_client.get(f"{link}copy/").url == link
    assert learner.decks.count() == 0
    learner_client.post(f"{link}copy/")
    learner_client.post(f"{link}copy/")
    assert learner.decks.count() == 1


def test_updates_end_with_the_link_and_resume_with_a_new_one(
    learner, learner_client, other_learner
):
    original = make_deck(other_learner)
    updates = reverse("classes:updates", args=[copy_for(learner, original).deck.uuid])
    original.shares.all().delete()
    link = publish(original).get_absolute_url()
    assert "no longer shared" in learner_client.get(updates).text
    assert "up to date" in learner_client.post(f"{link}copy/", follow=True).text


def test_an_only_team_need_not_be_ticked(learner, learner_client, now):
    deck, team = make_deck(learner), create_team(owner=learner, name="Class", now=now)
    learner_client.post(reverse("classes:share", args=[deck.uuid]), {"audience": "team"})
    assert Share.objects.get().membership.team == team
