import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.content.models import Deck
from apps.quiz.models import Exchange
from tests.factories import make_deck

CHAT = reverse("quiz:chat")


@pytest.fixture
def post(learner_client, now):
    def post(message="", **fields):
        last = Exchange.objects.order_by("id").last()
        data = {"message": message, "follows": last.pk if last else 0} | fields
        return learner_client.post(CHAT, data, headers={"HX-Request": "true"}).text

    return post


@pytest.mark.parametrize("kind", [Deck.Kind.WORDS, Deck.Kind.AREA])
def test_a_link_opens_the_chat_on_a_deck(learner_client, learner, post, kind):
    deck = make_deck(learner, kind=kind)
    page = learner_client.get(CHAT, {"deck": deck.uuid}, follow=True)
    assert "is the active deck (3 cards)" in page.text
    assert '[1] <bdi lang="de">Hund</bdi> = ???' in post("study quiz")


def test_a_link_to_anything_but_ones_own_deck_is_not_found(learner_client, other_learner):
    for deck in (make_deck(other_learner).uuid, "nonsense"):
        assert learner_client.get(CHAT, {"deck": deck}).status_code == 404


@pytest.mark.parametrize(
    ("answer", "offers"),
    [("Apfel", (False, True)), ("Apfle", (True, True)), ("Birne", (True, False))],
)
def test_every_verdict_can_be_corrected(german, post, answer, offers):
    post("study quiz")
    news = post(answer)
    assert ("I was right" in news, "I was wrong" in news) == offers


def test_a_learners_markup_stays_text(german, post):
    news = post("study add <script> = <b>")
    assert "&lt;script&gt;" in news
    assert "<script>" not in news


def test_an_export_is_a_download_that_can_be_attached_again(german, post, learner_client):
    address = reverse("portability:export_deck", args=[german.uuid, "json"])
    assert address in post("study export")
    file = SimpleUploadedFile("german.json", learner_client.get(address).content)
    assert "0 added, 2 already there" in post(file=file)
