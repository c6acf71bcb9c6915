import pytest
from django.urls import reverse
from fsrs.scheduler import DEFAULT_PARAMETERS

from apps.leitner.models import settings_of
from apps.leitner.operations import change_settings
from apps.memory.models import Card
from apps.memory.queries import learner_options, policy_of
from apps.portability.anki.importing.settings import as_fsrs_6
from tests.factories import card_of
from tests.portability.importing import import_bytes

PARAMETERS = [0.5, *DEFAULT_PARAMETERS[1:]]


@pytest.fixture
def collection(anki, ago):
    decks = anki.col.decks
    [studied] = anki.add("Hund", "dog", deck="German::Nouns").cards()
    anki.studied(studied, [(ago(12), 3)], due_in=0, interval=12)
    [buried] = anki.add("gehen", "go", deck="German::Verbs").cards()
    anki.col.sched.bury_cards([buried.id])
    anki.col.set_user_flag_for_cards(4, [buried.id])
    anki.add("chat", "cat", deck="French")
    preset = decks.add_config("German")
    preset["new"]["perDay"], preset["rev"]["perDay"] = 7, 150
    decks.update_config(preset | {"desiredRetention": 0.85, "fsrsParams6": PARAMETERS})
    for name in ("German", "German::Nouns", "German::Verbs"):
        decks.save(decks.by_name(name) | {"conf": preset["id"]})
    decks.save(decks.by_name("German::Verbs") | {"newLimit": 0, "desiredRetention": 95})
    return anki


@pytest.mark.parametrize("legacy", [True, False])
def test_the_tree_limits_fsrs_options_and_marks_are_kept(
    collection, run_import, learner, today, legacy
):
    run_import(collection.export(legacy=legacy))
    assert {
        deck.name: (deck.new_per_day, deck.reviews_per_day, policy_of(deck).scheduler.retention)
        for deck in learner.decks.all()
    } == {
        "French": (20, 200, 0.9),
        "German": (7, 150, 0.85),
        "German::Nouns": (None, None, 0.85),
        "German::Verbs": (0, None, 0.95),
    }
    assert card_of(learner, "Hund").policy.scheduler.parameters == PARAMETERS
    assert learner_options(learner, "fsrs") == {"parameters": PARAMETERS}
    assert (settings_of(learner).daily_limit, settings_of(learner).four_buttons) == (350, True)
    assert list(Card.objects.buried(today).values_list("item__front", "flag")) == [("gehen", 4)]
    assert not Card.objects.buried(today + 1).exists()


def test_a_later_package_leaves_the_learners_settings_alone(collection, run_import, learner):
    run_import(collection.export())
    change_settings(learner=learner, daily_limit=30, four_buttons=False)
    learner.decks.update(new_per_day=3)
    collection.add("gato", "cat", deck="Spanish")
    run_import(collection.export())
    assert (settings_of(learner).daily_limit, settings_of(learner).four_buttons) == (30, False)
    assert set(learner.decks.exclude(name="Spanish").values_list("new_per_day")) == {(3,)}


@pytest.mark.parametrize(("scheduling", "declined"), [(True, True), (False, False)])
def test_settings_stay_behind_if_declined_or_if_the_deck_is_only_shared(
    collection, learner, scheduling, declined
):
    package = collection.export(scheduling=scheduling).read_bytes()
    import_bytes(learner, package, options={"without_settings": declined})
    assert set(learner.decks.values_list("new_per_day", "reviews_per_day")) == {(None, None)}
    assert (settings_of(learner).daily_limit, settings_of(learner).four_buttons) == (20, False)


def test_a_buried_card_leaves_buried_with_its_parent_deck(collection, run_import, new_anki, export):
    run_import(collection.export())
    (other := new_anki()).take(export("--deck=German"))
    assert [(other.col.decks.name(card.did), card.queue) for card in other.cards()] == [
        ("German::Nouns", 2),
        ("German::Verbs", -3),
    ]


def test_no_page_puts_their_cards_in_boxes(collection, run_import, learner, learner_client):
    run_import(collection.export())
    card = card_of(learner, "Hund")
    for url in (
        reverse("board:today"),
        reverse("board:progress"),
        reverse("library:items"),
        reverse("library:deck", args=[card.review_deck.uuid]),
        reverse("library:item", args=[card.item.uuid]),
    ):
        page = learner_client.get(url).text
        assert "Box 4" not in page, url
        assert "by box" not in page, url
    assert "12 days apart" in page


@pytest.mark.parametrize(
    ("given", "tail"),
    [(DEFAULT_PARAMETERS[:19], [0.0, 0.5]), (DEFAULT_PARAMETERS[:17], [0.0, 0.0, 0.0, 0.5])],
)
def test_parameters_of_earlier_versions_are_converted(given, tail):
    converted = as_fsrs_6(given)
    assert (len(converted), converted[-len(tail) :]) == (21, tail)


@pytest.mark.parametrize("given", [[], [1.0] * 5, [float("nan")] * 21])
def test_parameters_that_make_no_sense_are_left(given):
    assert as_fsrs_6(given) == []
