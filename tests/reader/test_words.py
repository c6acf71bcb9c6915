import pytest
from django.urls import reverse
from django.utils import timezone

from apps.content.word_index import index_some_items
from apps.drills.course.questions import question_of
from apps.memory.schedulers import Rating
from apps.reader.marking import share_known
from apps.reader.shelving import keep_place
from tests.drills.course import add_italian, course, play
from tests.factories import days, make_deck, review
from tests.reader.factories import marks, passage, shelve
from tests.worker import run_jobs

STORY = "Il gatto vede Tom. I gatti mangiano il pesce. Poi Tom compra una casa grande per il gatto."


@pytest.fixture
def book(learner, now):
    return shelve(learner)


@pytest.fixture
def story(learner, now, tmp_path):
    add_italian(tmp_path)
    return shelve(learner, text=STORY, language="it", title="Il gatto")


def post(client, name, at, **fields):
    where = {"first": at.first, "last": at.last}
    return client.post(reverse(f"reader:{name}", args=[at.page.uuid]), where | fields)


def panel(client, at):
    where = {"first": at.first, "last": at.last}
    return client.get(reverse("reader:word", args=[at.page.uuid]), where).text


def test_a_tap_gives_the_lemma_its_meaning_examples_and_credit(story, learner_client):
    page = panel(learner_client, passage(story, "gatti"))
    assert all(each in page for each in (">gatto</h2>", ">cat</bdi>", "The cat", "From Small"))


def test_a_saved_word_is_learnt_and_then_unmarked_in_every_form_and_book(
    story, learner, learner_client, time_machine
):
    other = shelve(learner, text="Due gatti dormono.", language="it")
    assert [marks(story)[each] for each in ("gatto", "gatti", "Tom")] == ["new", "new", "known"]
    for _ in range(2):
        post(learner_client, "save", passage(story, "gatti"), sense="gatto\tcat")
    item = learner.items.get()
    assert (item.front, item.back) == ("gatto", "cat")
    assert item.notes.startswith("I gatti mangiano il pesce.\nIl gatto, page 1\nFrom Small")
    assert marks(story)["gatto"] == "learning"
    track = learner.tracks.get()
    assert play(track) == [("teach", "gatto"), ("choice", "gatto"), ("tiles", "gatto")]
    time_machine.shift(days(5))
    play(track)
    assert (marks(story)["gatto"], marks(story)["gatti"], marks(other)["gatti"]) == ("known",) * 3
    time_machine.shift(days(60))
    assert marks(story)["gatto"] == "fading"
    asked = [question_of(each).text for each in item.cards.get().exercises.order_by("id")]
    assert (asked[0], asked[2]) == ("I gatti mangiano il pesce.", "Il gatto vede Tom.")


def test_with_no_pack_the_learner_types_the_meaning_and_the_book_gives_sentences(
    book, learner, learner_client, now
):
    assert "Type what it means." in post(learner_client, "save", passage(book, "Hunde")).text
    post(learner_client, "save", passage(book, "Garten"), meaning="garden")
    assert "Saved from" in learner_client.get(f"/library/items/{learner.items.get().uuid}/").text
    keep_place(page=book.pages.get(number=3), now=now)
    play(learner.tracks.get())
    asked = [question_of(each).text for each in learner.cards.get().exercises.order_by("id")]
    assert asked[0] == "Der Hund schläft im Garten."
    assert asked[1].startswith("Am Morgen fragte Gregor")


def test_a_phrase_is_saved_as_it_stands(book, learner, learner_client):
    post(learner_client, "save", passage(book, "nicht", words=2), meaning="no longer")
    assert play(learner.tracks.get())[1] == ("gap", "nicht mehr")
    assert "Select up to 8 words" in panel(learner_client, passage(book, "Der", words=9))


@pytest.mark.parametrize("is_indexed", [False, True])
def test_cards_in_any_deck_and_placement_mark_words(book, learner, now, is_indexed):
    make_deck(learner, {"der Hund": "dog", "schlafen": "sleep"}, front_language="de")
    review(learner.cards.get(item__front="der Hund"), Rating.GOOD, now)
    learner.assumed_words.create(language="de", key="Garten", reason="placed")
    if is_indexed:
        index_some_items(learner.pk)
    found = marks(book)
    assert [found[each] for each in ("Hunde", "schläft", "Garten")] == ["learning", "new", "known"]


def test_knowing_and_ignoring_take_one_tap_and_can_be_taken_back(book, learner_client):
    at = passage(book, "Hund")
    post(learner_client, "assume", at, word="Hund", reason="said")
    post(learner_client, "assume", at, word="Garten", reason="ignored")
    assert (marks(book)["Hunde"], marks(book, 3)["Garten"]) == ("known", "known")
    post(learner_client, "assume", at, word="Hund")
    assert marks(book)["Hunde"] == "new"


def test_the_rest_of_a_page_is_marked_known_with_undo(story, learner, learner_client):
    at = passage(story, "gatto")
    post(learner_client, "assume", at, word="casa", reason="said")
    post(learner_client, "save", at, sense="gatto\tcat")
    assert share_known(story, timezone.now()) == 6  # One word in 16.
    keys = post(learner_client, "know_rest", at).context["undo"]
    assert set(marks(story).values()) == {"known", "learning"}
    assert share_known(story, timezone.now()) == 81  # All but the three of "gatto".
    post(learner_client, "undo_known", at, keys=keys)
    assert list(learner.assumed_words.values_list("key", flat=True)) == ["casa"]


def test_before_a_chapter_come_its_commonest_new_words(story, learner, learner_client):
    address = reverse("reader:before", args=[story.chapters.get().uuid])
    offers = learner_client.get(address).context["offers"]
    assert [(each.lemma, each.uses) for each in offers[:2]] == [("il", 4), ("gatto", 3)]
    fields = {"do-il": "know", "do-gatto": "learn", "do-poi": "learn", "meaning-poi": "then"}
    learner_client.post(address, fields)
    cards = course(learner.tracks.get()).unasked
    assert [(card.item.front, card.item.back) for card in cards] == [
        ("gatto", "cat"),
        ("poi", "then"),
    ]
    assert marks(story)["Il"] == "known"


def test_a_model_explains_a_sentence_once(book, learner_client, model):
    model.always({"translation": "The dog sleeps.", "explanation": "<b>im</b> is in dem."})
    for form in ("Hund", "Garten"):
        post(learner_client, "explain", passage(book, form))
    run_jobs()
    assert [each.data["sentence"] for each in model.requests] == ["Der Hund schläft im Garten."]
    assert "&lt;b&gt;im&lt;/b&gt; is in dem." in panel(learner_client, passage(book, "Hund"))


def test_a_page_takes_a_fixed_number_of_queries(story, learner_client, django_assert_num_queries):
    with django_assert_num_queries(10):
        learner_client.get(story.get_absolute_url())
