"""The first tests follow, request by request, what Yomitan's and asbplayer's source code sends."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.api.ankiconnect.actions import ACTIONS
from apps.content.media import digest_of
from apps.content.models import Item
from apps.memory.sides import sides_of
from apps.notes.note_types import NoteType, Template
from apps.notes.operations import store_note_type
from tests.api.programs import Miner, Script, as_data, note, picture, sound
from tests.factories import card_of, delete, make_deck

DUPLICATE = "cannot create note because it is a duplicate"
REVERSED = "Basic (and reversed card)"
MINING = NoteType(
    id=1_500_000_000_000,
    name="Mining",
    is_cloze=False,
    fields=("Word", "Meaning", "Sentence", "Audio", "Source"),
    templates=(
        Template("Read", "{{Word}}", "{{FrontSide}}<hr id=answer>{{Meaning}}<br>{{Sentence}}"),
        Template("Hear", "{{Audio}}", "{{FrontSide}}<hr id=answer>{{Word}}"),
    ),
    css="",
)


def yomitan_note(front, back="", *, deck="German", scope="collection", all_models=False):
    """It sends the scope `deck-root` as that deck with its children."""
    is_root = scope == "deck-root"
    options = {
        "allowDuplicate": True,
        "duplicateScope": "deck" if is_root else scope,
        "duplicateScopeOptions": {
            "deckName": deck.partition("::")[0] if is_root else None,
            "checkChildren": is_root,
            "checkAllModels": all_models,
        },
    }
    return note(front, back, deck=deck, tags=["yomitan"], options=options)


def is_duplicate(miner, sent):
    first = dict(list(sent["fields"].items())[:1])
    probe = sent | {"fields": first, "options": sent["options"] | {"allowDuplicate": False}}
    [reply] = miner("canAddNotesWithErrorDetail", notes=[probe])
    assert reply in ({"canAdd": True}, {"canAdd": False, "error": DUPLICATE})
    assert miner("canAddNotes", notes=[probe, sent]) == [reply["canAdd"], True]
    return not reply["canAdd"]


def fields_of(miner, number):
    [info] = miner("notesInfo", notes=[number])
    return {name: field["value"] for name, field in info["fields"].items()}


def shown(number):
    """The HTML of both sides of each card."""
    cards = Item.objects.get(number=number).cards.order_by("id")
    return [sides.prompt.html + sides.answer.html for sides in map(sides_of, cards)]


def address(content):
    return f'src="/media/{digest_of([content])}/"'


def test_yomitan_is_set_up(miner):
    assert miner("version") == 6
    assert miner("deckNames") == ["German"]
    assert {name: miner("modelFieldNames", modelName=name) for name in miner("modelNames")} == {
        "Basic": ["Front", "Back"],
        REVERSED: ["Front", "Back"],
        "Cloze": ["Text", "Back Extra"],
        "Mnemo Basic": ["Front", "Back", "Extra"],
    }


def test_yomitan_adds_a_word_and_knows_it_the_next_time(miner):
    assert not is_duplicate(miner, yomitan_note("食べる"))
    name = miner("storeMediaFile", filename="yomitan_audio_食べる.wav", data=as_data(sound()))
    back = (
        f'<div class="yomitan-glossary"><ol><li>to eat</li></ol></div>パンを食べる。[sound:{name}]'
    )
    number = miner("addNote", note=yomitan_note("食べる", back))
    cards = miner("findCards", query=f"nid:{number}")
    assert [miner("suspend", cards=cards) for _ in range(2)] == [True, False]
    assert miner("sync", version=None) is None
    [html] = shown(number)
    assert all(part in html for part in ("to eat", "パンを食べる。", f"<audio {address(sound())}"))

    assert is_duplicate(miner, yomitan_note("食べる"))
    queries = ['"front:食べる"', '"deck:German" "front:食べる"', '"front:飲む"']
    actions = [{"action": "findNotes", "params": {"query": q}, "key": miner.key} for q in queries]
    assert miner("multi", actions=actions) == [[number], [number], []]
    info, unknown = miner("notesInfo", notes=[number, -1])
    assert (info["modelName"], info["tags"], info["cards"]) == ("Basic", ["yomitan"], cards)
    assert (info["fields"]["Back"], unknown) == ({"value": back, "order": 1}, {})
    [card] = miner("cardsInfo", cards=cards)
    assert (card["cardId"], card["note"], card["queue"], card["flags"]) == (cards[0], number, -1, 0)

    overwritten = yomitan_note("食べる", "to live on") | {"id": number}
    assert miner("updateNoteFields", note=overwritten) is None
    assert fields_of(miner, number) == {"Front": "食べる", "Back": "to live on"}
    assert miner("findCards", query=f"nid:{number}") == cards
    assert miner.refusal("guiBrowse", query=f"nid:{number}") == "unsupported action"


def test_asbplayer_adds_a_line_and_then_updates_the_last_card(miner):
    def call(action, params=None, key=miner.key):
        body = {"action": action, "version": 6} | ({"params": params} if params else {})
        reply = miner.send(body | ({"key": key} if key else {}), content_type="text/plain")
        assert reply["error"] is None
        return reply["result"]

    assert call("requestPermission", key=None)["permission"] == "granted"
    assert call("version") == 6
    options = {"allowDuplicate": True, "duplicateScope": "deck"}
    line = note(options=options, tags=[]) | {
        "fields": {"Front": "Wo ist<br>der Bahnhof?"},
        "audio": {"filename": "film_5.wav", "data": as_data(sound()), "fields": ["Back"]},
        "picture": {"filename": "film_5.jpeg", "data": as_data(picture()), "fields": ["Back"]},
    }
    first = call("addNote", {"note": line})
    assert fields_of(miner, first)["Back"] == '[sound:film_5.wav]<img src="film_5.jpeg">'
    assert all(address(each) in shown(first)[0] for each in (sound(), picture()))

    word = miner("addNote", note=yomitan_note("Bahnhof", "station"))
    stored = {"filename": "film_5_a1B2c3D4.wav", "data": as_data(sound(1)), "deleteExisting": False}
    name = call("storeMediaFile", stored)
    assert max(call("findNotes", {"query": "added:1"})) == word
    assert call("notesInfo", {"notes": [word]})[0]["noteId"] == word
    update = note(options=options, id=word) | {"fields": {"Extra": f"Wo?<br>[sound:{name}]"}}
    call("updateNoteFields", {"note": update})
    call("addTags", {"notes": [word], "tags": "film asbplayer"})
    assert address(sound(1)) in shown(word)[0]
    assert fields_of(miner, word) == {"Front": "Bahnhof", "Back": "station"} | update["fields"]
    assert is_duplicate(miner, yomitan_note("Bahnhof"))
    assert Item.objects.get(number=word).tags == "yomitan film asbplayer"
    assert call("findNotes", {"query": '"Front:Bahnhof" OR "Extra:Bahnhof"'}) == [word]
    assert call("findNotes", {"query": '"Front:*Bahnhof*"'}) == [first, word]


def test_no_other_action_is_served():
    assert sorted([*ACTIONS, "multi", "requestPermission"]) == [
        *("addNote", "addNotes", "addTags", "canAddNotes", "canAddNotesWithErrorDetail"),
        *("cardsInfo", "createDeck", "deckNames", "findCards", "findNotes", "modelFieldNames"),
        *("modelNames", "multi", "notesInfo", "requestPermission", "storeMediaFile", "suspend"),
        *("sync", "updateNoteFields", "version"),
    ]


@pytest.mark.parametrize(("version", "is_bare"), [(None, True), (4, True), (5, False), (6, False)])
def test_replies_are_bare_up_to_version_4(miner, version, is_bare):
    reply = miner.send({"action": "version", "key": miner.key, "version": version})
    assert reply == (6 if is_bare else {"result": 6, "error": None})


def test_each_action_of_a_multi_fails_alone(miner):
    actions = [
        {"action": "createDeck", "params": {"deck": "French"}, "key": "another"},
        {"action": "multi", "params": {"actions": []}},
        {"action": "deckNames", "version": 6},
    ]
    assert miner("multi", actions=actions) == [
        {"result": None, "error": "valid api key must be provided"},
        {"result": None, "error": "unsupported action"},
        {"result": ["German"], "error": None},
    ]


@pytest.mark.parametrize(
    ("front", "options", "expected"),
    [
        ("Hund", {"deck": "French"}, True),
        ("<b>Hund</b>&nbsp;", {}, True),
        ("hund", {}, False),
        ("Hun", {}, False),
        ("Hund", {"deck": "French", "scope": "deck"}, False),
        ("gehen", {"deck": "German::Verbs", "scope": "deck"}, True),
        ("gehen", {"deck": "German", "scope": "deck"}, False),
        ("gehen", {"deck": "German::Nouns", "scope": "deck-root"}, True),
        ("gehen", {"deck": "French", "scope": "deck-root"}, False),
        ("laufen", {}, False),
        ("laufen", {"all_models": True}, True),
        ("Katze", {}, False),
        ("chien", {}, False),
    ],
)
def test_a_duplicate_has_the_same_first_field_within_the_scope(
    miner, learner, deck, other_learner, front, options, expected
):
    for name in ("French", "German::Verbs", "German::Nouns"):
        miner("createDeck", deck=name)
    miner("addNote", note=note("<i>gehen</i>", deck="German::Verbs"))
    miner("addNote", note=note("laufen", model=REVERSED))
    delete(deck.items.filter(front="Katze"))
    make_deck(other_learner, {"chien": "dog"})
    assert is_duplicate(miner, yomitan_note(front, **options)) == expected


def test_a_duplicate_that_is_allowed_is_a_note_of_its_own(miner):
    first, second = (miner("addNote", note=yomitan_note("Hund", "dog")) for _ in range(2))
    miner("updateNoteFields", note={"id": second, "fields": {"Extra": "Der Hund bellt."}})
    assert first < second < 2**53
    assert [each.notes for each in Item.objects.filter(front="Hund").order_by("number")] == [
        *("", "", "Der Hund bellt.")
    ]


def test_of_many_notes_those_that_can_be_are_added(miner):
    notes = [note("eins"), note("eins", "one"), note("Hund"), note("zwei", deck="?"), note("drei")]
    added = [number is not None for number in miner("addNotes", notes=notes)]
    assert (added, Item.objects.count()) == ([True, False, False, False, True], 5)


def test_each_type_makes_its_own_cards_and_all_are_reviewed(miner, learner):
    gaps = {"text": "{{c1::Wien}} {{c3::Bern}}", "Back Extra": "capitals"}
    notes = [note("a", model=REVERSED), note("b"), note(model="Cloze", fields=gaps)]
    items = Item.objects.filter(number__in=miner("addNotes", notes=notes)).order_by("number")
    offered = [item.cards.exclude(review_deck=None).order_by("id") for item in items]
    assert [[card.variant for card in cards] for cards in offered] == [
        *(["forward", "reverse"], ["forward"], ["cloze 1", "cloze 3"])
    ]
    assert (learner.cards.count(), items[2].notes) == (8, "capitals")
    found = miner("findNotes", query='"front:a" OR "text:*Wien*"')
    assert found == [items[0].number, items[2].number]


def test_a_paused_deck_offers_no_added_card(miner, learner):
    make_deck(learner, {}, name="Later", paused=True)
    miner("addNote", note=note(deck="Later"))
    assert card_of(learner, "食べる").review_deck is None


def test_an_imported_type_makes_a_card_for_each_question_that_is_not_blank(miner, learner):
    store_note_type(learner, MINING)
    assert miner("modelFieldNames", modelName="Mining") == list(MINING.fields)
    audio = [{"filename": "a.wav", "data": as_data(sound()), "fields": ["Audio"]}]
    fields = {"Word": "Zug", "Meaning": "train", "Source": "a book"}
    silent = miner("addNote", note=note(model="Mining", fields=fields))
    assert miner.refusal("addNote", note=note(model="Mining", fields=fields)) == DUPLICATE
    more = {"audio": audio, "options": {"allowDuplicate": True}}
    heard = miner("addNote", note=note(model="Mining", fields=fields, **more))
    assert (len(shown(silent)), address(sound()) in shown(heard)[1]) == (1, True)
    assert fields_of(miner, silent) == fields | {"Sentence": "", "Audio": ""}
    assert miner("findNotes", query='"word:Zug"') == [silent, heard]


def test_an_imported_namesake_leaves_a_name_meaning_what_it_did(miner, learner):
    template = Template("Card 1", "{{Front}}", "{{Back}}")
    for number, fields in enumerate([("Front", "Back"), ("Front", "Back", "Sound")], 1):
        store_note_type(learner, NoteType(number, "Basic", False, fields, (template,), ""))
    assert miner("modelNames") == ["Basic", REVERSED, "Cloze", "Mnemo Basic", "Basic (2)"]
    assert miner("modelFieldNames", modelName="Basic") == ["Front", "Back"]


def test_fields_are_cleaned_as_an_imports_are(miner):
    back = (
        '<b onclick="go()">dog</b><script>go()</script><img src="https://pictures.example/a.png">'
    )
    assert shown(miner("addNote", note=note("Köter", back))) == [
        'Köter<b>dog</b><span class="absent">missing picture</span>'
    ]


def test_a_name_that_is_used_again_changes_no_earlier_card(miner):
    def add(front, colour, **options):
        name = miner("storeMediaFile", filename="a.jpg", data=as_data(picture(colour)), **options)
        return miner("addNote", note=note(front, f'<img src="{name}">'))

    numbers = {"red": add("rot", "red"), "blue": add("blau", "blue")}
    numbers["green"] = add("grün", "green", deleteExisting=False)
    inside = {"filename": "a.jpg", "data": as_data(picture("pink")), "fields": ["Back"]}
    miner("updateNoteFields", note={"id": numbers["red"], "picture": inside})
    for colour, number in [*numbers.items(), ("pink", numbers["red"])]:
        assert address(picture(colour)) in shown(number)[0]
    assert address(picture("blue")) in shown(miner("addNote", note=note("x", "<img src=a.jpg>")))[0]


SCRIPTED = as_data(b'<svg xmlns="http://www.w3.org/2000/svg"><script>go()</script></svg>')
BY_ADDRESS = {"filename": "a.mp3", "url": "https://sounds.example/a.mp3", "fields": ["Back"]}


@pytest.mark.parametrize(
    ("action", "params", "error"),
    [
        ("addNote", {"note": note("Hund")}, DUPLICATE),
        ("addNote", {"note": note("<br> ")}, "cannot create note because it is empty"),
        ("addNote", {"note": note(deck="French")}, "deck was not found: French"),
        ("addNote", {"note": note(model="Mining")}, "model was not found: Mining"),
        ("addNote", {"note": note(fields={"Front": "a", "Hint": "b"})}, "no field “Hint”"),
        ("addNote", {"note": note(model="Cloze", fields={"Text": "a"})}, "It needs a gap"),
        ("addNote", {"note": note("<img src=a.png>")}, "has not been stored"),
        ("addNote", {"note": note(audio=BY_ADDRESS)}, "opens no path or url"),
        ("addNote", {"note": note(tags=["a"] * 101)}, "note.tags: List should have at most 100"),
        ("addNote", {"note": note("a" * 500_001)}, "at most 500000 characters"),
        ("addNote", {}, "note: Field required."),
        ("storeMediaFile", {"filename": "a.mp3", "path": "a.mp3"}, "opens no path or url"),
        ("storeMediaFile", {"filename": "a.html", "data": "YQ=="}, "not named as a picture"),
        ("storeMediaFile", {"filename": "a.mp3", "data": "é?"}, "not base64"),
        ("storeMediaFile", {"filename": "a.svg", "data": SCRIPTED}, "has a script"),
        ("storeMediaFile", {"filename": "a.mp3", "data": "A" * 20_000_000}, "can have 20 MB"),
        ("updateNoteFields", {"note": {"id": 1, "fields": {}}}, "Note was not found: 1"),
        ("notesInfo", {"notes": [1] * 1001}, "1,000 notes and cards"),
        ("cardsInfo", {"cards": [2**70]}, "cards.0"),
        ("findNotes", {"query": "\x00"}, "NUL"),
        ("createDeck", {"deck": " :: "}, "needs a name"),
        ("deleteDecks", {"decks": ["German"]}, "unsupported action"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_why_and_adds_nothing(miner, learner, action, params, error):
    assert error in miner.refusal(action, **params)
    assert (learner.items.count(), learner.decks.count(), learner.media.count()) == (3, 1, 0)


@pytest.mark.parametrize("body", [None, [], "version", {"action": 1}, {"action": "version"}])
def test_a_damaged_call_gets_a_wrapped_error(miner, body):
    reply = miner.send(body)
    assert (reply["result"], bool(reply["error"])) == (None, True)


def test_a_file_larger_than_a_form_may_be_is_stored_whole(miner, learner):
    long = sound(700)
    miner("storeMediaFile", filename="long.wav", data=as_data(long))
    assert b"".join(Script(learner).send("GET", f"media/{digest_of([long])}")) == long


def test_a_read_only_token_looks_and_changes_nothing(learner, deck):
    reader = Miner(learner, read_only=True)
    assert reader("canAddNotes", notes=[note()]) == [True]
    for name in ("addNote", "addNotes", "addTags", "createDeck", "storeMediaFile", "suspend"):
        assert reader.refusal(name) == "This token is read-only."
    [reply] = reader("multi", actions=[{"action": "updateNoteFields"}])
    assert reply["error"] == "This token is read-only."


PIECES = [
    "<b>",
    "</b>",
    "<br>",
    "&amp;",
    "&",
    "<",
    " ",
    "\n",
    "\x1f",
    "%",
    "\\",
    "é",
    "e\u0301",
    "字",
]
PIECES += ["{{c1::", "}}", "[sound:a.mp3]", "<img src=a.png>", "\\(x\\)", "&nbsp;", "\u3000", "a"]
FIELD = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(first=FIELD, second=FIELD, model=st.sampled_from(["Basic", REVERSED, "Cloze"]))
def test_any_note_that_is_added_is_a_duplicate_from_then_on(miner, first, second, model):
    names = miner("modelFieldNames", modelName=model)
    sent = note(model=model, fields=dict(zip(names, (first, second), strict=True)))
    [number] = miner("addNotes", notes=[sent])
    if number:
        assert miner.refusal("addNote", note=sent) == DUPLICATE
        assert miner("findCards", query=f"nid:{number}")
