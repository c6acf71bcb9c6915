from django.urls import reverse

from apps.classes.operations import create_team, share_deck
from apps.content.drafts import ItemDraft
from apps.content.markup import media_address
from apps.content.media import save_upload
from apps.content.models import Attachment
from tests.classes.world import publish
from tests.factories import make_deck
from tests.lessons.world import PROSE, make_lesson


def test_a_stranger_gets_the_cards_with_their_pictures_and_no_other_file(client, learner, now):
    for data in (b"one", b"two"):
        save_upload(owner_id=learner.pk, data=data, content_type="image/png", now=now)
    shown, private = learner.media.order_by("id")
    html = f'<img src="{media_address(shown.digest)}"><math><mi>x</mi></math>'
    face = {"prompt": "[picture]", "answer": "x", "prompt_html": html, "answer_html": "x"}
    deck = make_deck(
        learner, [ItemDraft("[picture]", "x", faces={"forward": face}, hooks="SECRET")]
    )
    Attachment.objects.create(item=deck.items.get(), name="a.png", media=shown)
    token = publish(deck).token
    page = client.get(reverse("classes:flip", args=[token])).text
    addresses = [reverse("classes:shared_media", args=[token, m.digest]) for m in (shown, private)]
    assert f'src="{addresses[0]}"' in page
    assert "<math>" in page
    assert "SECRET" not in page
    assert [client.get(each).status_code for each in addresses] == [200, 404]
    share_deck(deck=deck, public=False)
    assert client.get(addresses[0]).status_code == 404


def test_a_lesson_is_flipped_as_gaps(client, learner):
    token = publish(make_lesson(learner, PROSE).deck).token
    assert "_____ is a green pigment" in client.get(reverse("classes:flip", args=[token])).text


def test_a_logged_out_member_is_asked_to_log_in(client, learner, now):
    deck = make_deck(learner)
    share_deck(deck=deck, public=False, teams=[create_team(owner=learner, name="Us", now=now)])
    address = deck.shares.get().get_absolute_url()
    assert client.get(address).url == f"/login/?next={address}"
