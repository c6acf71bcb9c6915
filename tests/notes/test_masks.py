from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from apps.content.media import save_upload
from apps.content.models import Item, Media
from apps.library.forms.editor import EditorForm
from apps.memory.models import Card
from apps.notes.masks import mask_fields
from apps.notes.stock import CLOZE, OCCLUSION
from tests.factories import make_deck
from tests.portability.anki.in_anki import PNG

RECT = "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4:oi=1}}<br>"
ELLIPSE = "{{c2::image-occlusion:ellipse:left=.5:top=.5:rx=.1:ry=.2:oi=1}}<br>"


@pytest.fixture
def add(learner, learner_client):
    deck = make_deck(learner, [])
    digest = save_upload(
        owner_id=learner.pk, data=PNG, content_type="image/png", now=timezone.now()
    )
    picture = f'<img src="{digest.hex}.png">'

    def post(masks, **fields):
        data = {"format": "html", "masks": masks, "picture": picture, **fields}
        return learner_client.post(reverse("library:add", args=[deck.uuid]), data)

    return post


def test_anki_opens_the_export_in_its_own_mask_editor(add, anki, learner, run_import, tmp_path):
    add(RECT + ELLIPSE, front="Heart", back="From the front")
    call_command("export", format="apkg", output=tmp_path / "all.apkg", user=learner.email)
    anki.take(tmp_path / "all.apkg")
    first, second = anki.cards()
    opened = anki.col.get_image_occlusion_note(first.nid).note
    assert first.note_type()["originalStockKind"] == 6
    assert (opened.header, opened.back_extra, opened.image_data) == ("Heart", "From the front", PNG)
    shapes = {each.ordinal: each.shapes[0].shape for each in opened.occlusions}
    assert (shapes, opened.occlude_inactive) == ({1: "rect", 2: "ellipse"}, True)
    assert 'class="cloze" data-ordinal="2" data-shape="ellipse"' in second.question()
    assert list(anki.col.media.check().missing) == []

    run_import(anki.export())
    assert (Item.objects.count(), Card.objects.count(), Media.objects.count()) == (1, 2, 1)


def test_other_masks_on_the_same_picture_are_another_item_and_the_same_are_not(add):
    for masks in (RECT, RECT, RECT.replace(".1", ".6")):
        add(masks)
    assert (Item.objects.count(), Card.objects.count()) == (2, 2)
    assert Media.objects.get().kept_until is None  # It now goes when its items do.


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"masks": ""}, "Draw a mask on the picture."),
        ({"masks": "{{c1::text}}"}, "Draw a mask on the picture."),
        ({"masks": RECT * 101}, "A picture can have 100 masks."),
        ({"masks": RECT, "front": "{{c2::a}}"}, "cannot have gaps in its text too."),
        ({"masks": RECT, "picture": "words"}, "Masks need a picture."),
        ({"masks": RECT, "picture": f'<img src="{"0" * 32}.png">'}, "is no longer there."),
    ],
)
def test_masks_that_make_no_card_are_refused(add, fields, problem):
    assert problem in add(**fields).text
    assert Item.objects.count() == 0


def test_editing_keeps_each_masks_card_and_bins_a_removed_ones(anki, run_import, learner_client):
    anki.col.media.write_data("map.png", PNG)
    for card in anki.add(RECT + ELLIPSE, '<img src="map.png">', type="Image Occlusion").cards():
        anki.studied(card, [(1_700_000_000_000 + card.ord, 3)], due_in=0)
    run_import(anki.export())
    moved = {
        "format": "html",
        "field_0": RECT.replace(".1", ".6"),
        "field_1": '<img src="map.png">',
    }
    learner_client.post(reverse("library:item", args=[Item.objects.get().uuid]), moved)

    cards = Card.with_bin.order_by("variant")
    assert [(card.reviews, card.bin_entry is None) for card in cards] == [(1, True), (1, False)]
    item = Item.objects.get()
    assert '<rect x="0.6"' in item.faces["cloze 1"]["prompt_html"]
    assert EditorForm(None, instance=item).last_mask_number == 2


def test_a_picture_in_the_header_gets_no_masks(add, learner):
    digest = save_upload(
        owner_id=learner.pk, data=b"2", content_type="image/png", now=timezone.now()
    )
    add(RECT, front=f'<img src="{digest.hex}.png">')
    header, masked = Item.objects.get().faces["cloze 1"]["prompt_html"].split('class="masked"')
    assert (str(digest) in header, "<img" in masked) == (True, True)


def test_the_fields_are_found_wherever_they_were_moved():
    moved = replace(OCCLUSION, fields=("Header", "Image", "Back Extra", "Occlusion"))
    assert (mask_fields(moved), mask_fields(CLOZE)) == ((3, 1), None)
