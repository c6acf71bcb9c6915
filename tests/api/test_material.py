"""Decks, items, notes and media through /api/v1/."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.content.models import Item
from apps.memory.operations import binning
from tests.api.programs import picture, problem, sound
from tests.factories import card_of, make_deck, numbered_words
from tests.worker import run_jobs


def fronts(page):
    return [each["front"] for each in page["results"]]


def upload(script, content):
    return script.client.post("/api/v1/media", {"file": SimpleUploadedFile("any", content)})


def test_a_deck_is_made_with_those_above_it_and_changed_a_field_at_a_time(script):
    made = script.post("decks", name="French::Verbs", front_language="fr", ask_by="typed")
    assert [each["name"] for each in script.get("decks")["results"]] == ["French", "French::Verbs"]
    changed = script.patch(f"decks/{made['id']}", new_per_day=5, reviews_per_day=0, paused=True)
    assert changed == made | {"new_per_day": 5, "reviews_per_day": 0, "paused": True}
    assert script.patch(f"decks/{made['id']}", new_per_day=None)["new_per_day"] is None
    assert problem(script.send("POST", "decks", {"name": "french"})) == (422, "invalid")


def test_renaming_a_deck_takes_those_inside_it_along(script, learner):
    script.post("decks", name="French::Verbs")
    script.patch(f"decks/{learner.decks.get(name='French').uuid}", name="Languages::French")
    assert sorted(learner.decks.values_list("name", flat=True)) == [
        *("Languages", "Languages::French", "Languages::French::Verbs")
    ]


def test_asking_both_ways_makes_the_cards(script, deck):
    script.patch(f"decks/{deck.uuid}", asks="both")
    assert script.get("cards")["count"] == 6


@pytest.mark.parametrize(("at_once", "status"), [(2000, 204), (1, 202)])
def test_a_deleted_deck_is_in_the_bin(script, deck, learner, monkeypatch, at_once, status):
    monkeypatch.setattr(binning, "MAX_ITEMS_AT_ONCE", at_once)
    assert script.send("DELETE", f"decks/{deck.uuid}").status_code == status
    run_jobs()
    assert (script.get("items")["count"], learner.bin_entries.get().name) == (0, "German")
    assert Item.with_bin.count() == 3


def test_a_deleted_item_is_in_the_bin(script, deck, learner):
    path = f"items/{card_of(learner, 'Hund').item.uuid}"
    assert [script.send("DELETE", path).status_code for _ in range(2)] == [204, 404]
    assert Item.with_bin.get(front="Hund").bin_entry == learner.bin_entries.get()


def test_pages_miss_nothing_though_items_go_meanwhile(script, learner):
    make_deck(learner, numbered_words(5))
    first = script.get("items", limit=2, q="Wort")
    script.send("DELETE", f"items/{first['results'][0]['id']}")
    second = script.send("GET", first["next"]).json()
    third = script.send("GET", second["next"]).json()
    assert [fronts(page) for page in (first, second, third)] == [
        *(["Wort 1", "Wort 2"], ["Wort 3", "Wort 4"], ["Wort 5"])
    ]
    assert (first["count"], third["count"], third["next"]) == (5, 4, None)


@pytest.mark.parametrize("path", ["items", "cards", "notes", "due"])
def test_a_longer_page_takes_no_more_queries(script, learner, path, django_assert_max_num_queries):
    make_deck(learner, numbered_words(40))
    with django_assert_max_num_queries(25):
        assert len(script.get(path)["results"]) >= 10


def test_search_is_that_of_the_library(script, deck, learner):
    inner = make_deck(learner, {"gehen": "to go"}, name="German::Verbs")
    make_deck(learner, {"chien": "dog"}, name="French")
    assert fronts(script.get("items", q="dog OR go")) == ["Hund", "gehen", "chien"]
    assert fronts(script.get("items", q="dog OR go", deck=deck.uuid)) == ["Hund", "gehen"]
    [card] = script.get("cards", q="is:new", deck=inner.uuid)["results"]
    assert (card["prompt"]["text"], card["answer"]["text"]) == ("gehen", "to go")


def test_an_item_is_text_and_is_added_once(script, deck):
    body = {"deck": deck.uuid, "front": "<b> & co", "back": "a\nb", "tags": ["my tag", "x"]}
    first, again = (script.send("POST", "items", body | {"accepted": ["c"]}) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    item = script.get(f"items/{first.json()['id']}")
    assert [item[name] for name in ("front", "back", "tags", "accepted", "decks")] == [
        *("<b> & co", "a\nb", ["my_tag", "x"], ["c"], [str(deck.uuid)])
    ]


def test_a_change_keeps_what_it_does_not_name(script, deck, learner):
    other = make_deck(learner, {}, name="Other")
    more = {"reading": "r", "notes": "n", "accepted": ["a", "b"], "tags": ["t"]}
    made = script.post("items", deck=deck.uuid, front="Maus", back="mous", **more)
    changed = script.patch(f"items/{made['id']}", back="mouse", deck=other.uuid)
    assert changed == made | {"back": "mouse", "decks": [str(other.uuid)]}
    twin = script.send(
        "PATCH", f"items/{made['id']}", {"front": "Hund", "back": "dog", "reading": ""}
    )
    assert twin.json()["error"]["message"] == "You already have “Hund” with this back."


def test_a_change_that_is_partly_refused_changes_nothing(script, deck, other_learner, learner):
    path = f"items/{card_of(learner, 'Hund').item.uuid}"
    body = {"back": "hound", "deck": make_deck(other_learner).uuid}
    assert problem(script.send("PATCH", path, body)) == (404, "not_found")
    assert script.get(path)["back"] == "dog"


def test_sending_an_item_back_as_it_was_read_keeps_its_gaps_and_formatting(script, deck):
    for fields in ({"Front": "<b>fett</b>", "Back": "bold"}, {"Text": "{{c1::a}} {{c2::b}}"}):
        kind = "Cloze" if "Text" in fields else "Basic"
        made = script.post("notes", deck=deck.uuid, note_type=kind, fields=fields)
        item = script.get(f"items/{made['id']}")
        script.patch(f"items/{made['id']}", front=item["front"], back=item["back"], tags=["new"])
        assert script.get(f"notes/{made['id']}") == made | {"tags": ["new"]}
    assert problem(script.send("PATCH", f"items/{made['id']}", {"back": "c"})) == (422, "invalid")


def test_the_card_of_a_gap_that_goes_waits_in_the_bin(script, deck, learner):
    made = script.post("items", deck=deck.uuid, front="{{c1::Berlin}} is in {{c2::Germany}}")
    script.patch(f"notes/{made['id']}", fields={"Text": "{{c1::Berlin}} is in Germany"})
    assert script.get(f"items/{made['id']}")["cards"] == made["cards"][:1]
    assert learner.bin_entries.count() == 1


def test_uploads_are_shown_by_the_note_that_names_them(script, deck):
    wave, photo = upload(script, sound()).json(), upload(script, picture()).json()
    assert (wave["content_type"], photo["content_type"]) == ("audio/wav", "image/jpeg")
    fields = {"Front": f'<img src="{photo["name"]}">', "Back": f"[sound:{wave['name']}]"}
    made = script.post("notes", deck=deck.uuid, fields=fields)
    card = script.get(f"cards/{script.get('items/' + made['id'])['cards'][0]}")
    assert f'src="/media/{photo["id"]}/"' in card["prompt"]["html"]
    assert f'<audio src="/media/{wave["id"]}/"' in card["answer"]["html"]
    assert script.send("GET", f"media/{wave['id']}").content == sound()
    assert script.get("media")["results"] == [wave, photo]
    assert problem(upload(script, b"<html>")) == (422, "invalid")
