import pytest
from django.urls import reverse
from django.utils import timezone

from apps.content.models import BinEntry, Item, Media
from apps.memory.models import Card
from apps.memory.operations.restoring import restore
from apps.memory.sides import sides_of
from apps.memory.verification import all_differences
from tests.portability.anki.in_anki import PNG

BOTH = '{{c1::Bern}} and {{c2::Rome}} <img src="map.png">'


@pytest.fixture
def edit(anki, run_import, learner_client):
    anki.col.media.write_data("map.png", PNG)
    for card in anki.add(BOTH, "", type="Cloze").cards():
        anki.studied(card, [(1_700_000_000_000 + card.ord, 3)], due_in=0)
    run_import(anki.export())
    url = reverse("library:item", args=[Item.objects.get().uuid])
    return lambda text: learner_client.post(url, {"field_0": text}, follow=True)


def asked():
    cards = Card.objects.exclude(review_deck=None).order_by("variant")
    return [(sides_of(card).prompt.text, card.reviews) for card in cards]


def test_a_removed_gaps_card_is_in_the_bin_and_returns_with_its_gap(edit, learner_client):
    page = edit("{{c1::Berne}} or {{c3::Oslo}}")
    assert "Each question that it no longer makes is in the bin." in page.text
    assert asked() == [("[...] or Oslo", 1), ("Berne or [...]", 0)]
    assert "1 question" in learner_client.get(reverse("library:bin")).text
    edit("{{c1::Bern}}, {{c2::Roma}}, {{c3::Oslo}}")
    assert asked() == [("[...], Roma, Oslo", 1), ("Bern, [...], Oslo", 1), ("Bern, Roma, [...]", 0)]
    assert (BinEntry.objects.count(), Media.objects.count()) == (0, 0)
    assert list(all_differences()) == []


def test_a_card_restored_from_the_bin_is_as_it_was_and_outlasts_other_edits(edit):
    edit("{{c1::Bern}}!")
    edit("{{c1::Bern}}?")
    restore(entry=BinEntry.objects.get(), now=timezone.now())
    edit("{{c1::Bern}}.")
    assert asked() == [("[...].", 1), ("Bern and [...]", 1)]
    assert str(Media.objects.get().digest) in Item.objects.get().faces["cloze 2"]["prompt_html"]


def test_an_edit_that_keeps_the_gaps_bins_nothing(edit):
    assert "in the bin" not in edit(BOTH.replace("and", "or")).text
    assert (asked(), BinEntry.objects.count()) == ([("[...] or Rome", 1), ("Bern or [...]", 1)], 0)
