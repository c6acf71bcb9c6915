"""What only a browser can tell of cards with media, formulas and gaps."""

import wave
from io import BytesIO
from uuid import UUID

from django.utils import timezone
from playwright.sync_api import expect

from apps.content.drafts import ItemDraft
from apps.content.markup import media_address
from apps.content.operations import find_or_create_items
from apps.notes.drafts import with_formulas_and_code, with_gaps
from apps.notes.operations import write_notes
from tests.browser.test_review import expect_prompt, start_review
from tests.factories import make_deck


def test_a_film_starts_with_its_side_and_an_equation_lines_up(learner_page, learner):
    data = BytesIO()
    with wave.open(data, "wb") as silence:  # A film's player takes it, and it needs no encoder.
        silence.setparams((1, 1, 8000, 0, "NONE", ""))
        silence.writeframes(bytes(8000))
    film = learner.media.create(
        digest=UUID(int=1), content_type="video/mp4", size=data.tell(), data=data.getvalue()
    )
    draft = with_formulas_and_code(ItemDraft(r"\[a+b+c&=1\\d&=2+3+4\]", "film"))
    draft.faces["forward"]["answer_html"] = f'<video src="{media_address(film.digest)}"></video>'
    make_deck(learner, [draft]).items.get().attachments.create(media=film, name="a.mp4")
    page = learner_page
    start_review(page)
    first, second = (sign.bounding_box() for sign in page.locator("mo", has_text="=").all())
    assert (round(first["x"] - second["x"]), first["y"] < second["y"]) == (0, True)
    expect(page.locator("video")).to_have_js_property("currentTime", 0)
    page.keyboard.press("Space")
    expect(page.locator("video")).to_have_js_property("ended", True)


def test_review_moves_on_from_a_card_whose_gap_is_edited_out(learner_page, learner):
    deck, drafts = make_deck(learner, []), [with_gaps(ItemDraft("{{c1::a}} {{c2::b}}", ""))]
    drafts.append(ItemDraft("Hund", "dog"))
    ids = find_or_create_items(
        owner=learner, drafts=drafts, kind="word", languages=("", ""), now=timezone.now()
    )
    write_notes(deck=deck, drafts=drafts, item_ids=ids)
    page = learner_page
    start_review(page)
    page.get_by_role("button", name="Edit this card").click()
    page.get_by_label("Text").fill("a {{c2::b}}")
    page.get_by_role("button", name="Save").click()
    expect_prompt(page, "Hund")
