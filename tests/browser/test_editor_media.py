import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from apps.content.models import Attachment, Item
from apps.memory.models import Card
from apps.notes.models import Note
from tests.factories import make_deck
from tests.notes.conftest import anki, new_anki, run_import
from tests.notes.test_pictures import SIDEWAYS_HEIC, saved

__all__ = ["anki", "new_anki", "run_import"]

DIAGRAM = saved(Image.new("RGB", (500, 250), "pink"), "PNG")
SEND_FILE = """(box, [how, bytes, name, type]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
    const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
    box.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""
HUMMING_MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
    const audio = new AudioContext();
    const [tone, microphone] = [audio.createOscillator(), audio.createMediaStreamDestination()];
    tone.connect(microphone);
    tone.start();
    return microphone.stream;
}"""


@pytest.fixture
def adding(learner_page, learner):
    learner_page.add_init_script(HUMMING_MICROPHONE)
    learner_page.goto(reverse("library:add", args=[make_deck(learner, []).uuid]))
    return learner_page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def spot(page, x, y):
    """By fractions of the picture."""
    box = page.locator(".mask-stage").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, start, end):
    page.locator(".mask-stage").scroll_into_view_if_needed()
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=2)
    page.mouse.up()


def masks_saved():
    return Note.objects.get().fields.split("\x1f")[0].split("<br>")[:-1]


def test_a_refused_file_leaves_the_text_and_others_outlast_a_reload(adding, allowed_errors):
    page, front = adding, adding.get_by_role("textbox", name="Front", exact=True)
    allowed_errors.append("422")
    front.press_sequentially("Bird")
    front.evaluate(SEND_FILE, ["paste", [1, 2, 3], "a.png", "image/png"])
    expect(page.get_by_text("That is not a picture that Mnemo can read.")).to_be_visible()
    expect(front).to_have_text("Bird")
    front.evaluate(SEND_FILE, ["drop", list(SIDEWAYS_HEIC.read_bytes()), "IMG.HEIC", ""])
    expect(page.locator(".preview img")).to_be_visible()
    page.reload()
    expect(front.locator("img")).to_have_js_property("naturalHeight", 128)

    page.get_by_role("textbox", name="Back", exact=True).focus()
    button(page, "Record").click()
    expect(page.get_by_role("timer")).to_have_text("0:01 of 5:00")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#added .thumbnail").first).to_be_visible()
    kinds = Attachment.objects.values_list("media__content_type", flat=True)
    assert sorted(kinds) == ["audio/wav", "image/jpeg"]
    assert "<audio" in Item.objects.get().faces["forward"]["answer_html"]


def test_masks_are_drawn_changed_and_grouped_by_mouse_and_keys(adding):
    page, front = adding, adding.get_by_role("textbox", name="Front", exact=True)
    front.evaluate(SEND_FILE, ["paste", list(DIAGRAM), "a.png", "image/png"])
    expect(front.locator("img")).to_be_visible()
    page.keyboard.press("Control+Shift+H")
    expect(page.locator(".mask-stage img")).to_have_js_property("naturalWidth", 500)
    drag(page, (0.3, 0.4), (0.1, 0.2))
    drag(page, (0.2, 0.3), (0.0, 0.3))  # It stops at the edge.
    drag(page, (0.2, 0.4), (0.3, 0.6))  # By its corner.
    page.get_by_label("Ellipse", exact=True).check()
    drag(page, (0.5, 0.2), (0.7, 0.6))
    for key in ("ArrowRight", "Shift+ArrowDown", "Delete", "Control+z", "Enter", "Space"):
        page.keyboard.press(key)
    page.get_by_role("checkbox", name="Rectangle of card 1").click()
    button(page, "Group").click()
    page.get_by_role("checkbox", name="Ellipse of card 1").press("Space")
    button(page, "Ungroup").press("Enter")
    expect(page.get_by_role("checkbox", name="Ellipse of card 3")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Preview: 2 questions")).to_be_visible()
    page.reload()
    expect(page.get_by_text("3 masks on 2 cards.")).to_be_visible()
    page.get_by_label("Hide one").check()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#added .thumbnail").first).to_be_visible()
    expect(page.locator(".masks")).to_be_hidden()
    assert masks_saved() == [
        "{{c1::image-occlusion:rect:left=.0000:top=.2000:width=.3000:height=.4000}}",
        "{{c2::image-occlusion:ellipse:left=.5100:top=.2000:rx=.1000:ry=.2050}}",
        "{{c1::image-occlusion:ellipse:left=.5100:top=.0000:rx=.1000:ry=.2050}}",
    ]


@pytest.mark.parametrize("context_options", [{"has_touch": True}])
def test_an_imported_note_keeps_the_shapes_that_cannot_be_drawn_here(
    learner_page, anki, run_import
):
    page = learner_page
    kept = [
        "{{c1::image-occlusion:polygon:left=.1:top=.1:points=.1,.1 .3,.1 .2,.3}}",
        "{{c0::image-occlusion:text:left=.5:top=.5:text=a\\:b &amp; c:scale=1}}",
        "{{c2::image-occlusion:rect:left=.4:top=.1:angle=1250:width=.1:height=.1}}",
        "{{c3::image-occlusion:rect:left=.6:top=.1:width=.1:height=.1:fill=#ff0000}}",
    ]
    last = "{{c4::image-occlusion:rect:left=.8:top=.1:width=.1:height=.2}}"
    anki.col.media.write_data("my map.png", DIAGRAM)
    anki.add("<br>".join([*kept, last, ""]), '<img src="my map.png">', type="Image Occlusion")
    run_import(anki.export())
    page.goto(reverse("library:item", args=[Item.objects.get().uuid]))
    expect(page.get_by_text("Kept, but not shown here: 1 mask.")).to_be_visible()
    page.get_by_role("checkbox", name="Rectangle of card 4").tap()
    page.locator(".masks").get_by_role("button", name="Delete").tap()
    page.touchscreen.tap(*spot(page, 0.1, 0.6))
    page.touchscreen.tap(*spot(page, 0.3, 0.8))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("is in the bin")).to_be_visible()
    assert masks_saved()[:-1] == kept
    cards = Card.objects.order_by("variant").values_list("variant", flat=True)
    assert list(cards) == ["cloze 1", "cloze 2", "cloze 3", "cloze 5"]
