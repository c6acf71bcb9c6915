"""Notes that are edited in both programs, with the profile that they came from."""

import pytest

from apps.content.drafts import ItemDraft
from apps.content.models import Direction, Item, Media
from apps.memory.models import Card
from apps.memory.operations.cards import give_cards
from apps.memory.operations.restoring import restore
from apps.notes.drafts import with_gaps
from apps.notes.operations import write_notes
from apps.portability.models import DeletedNote, Exchange
from tests.factories import card_of, delete, empty_the_bin, make_deck
from tests.portability.anki.in_anki import PNG
from tests.portability.anki.trading import conflicts, sides


@pytest.fixture
def hund(trading):
    """A note that has come from Anki."""
    note = trading.add_there("Hund", "dog", tags=["noun"])
    trading.to_mnemo()
    return note


@pytest.fixture
def own(trading, learner):
    """A note that has gone there."""
    make_deck(learner, [ItemDraft("Hund", "dog", tags=("noun",))])
    trading.to_anki()
    return trading.there()


@pytest.fixture(params=["hund", "own"])
def note(request):
    return request.getfixturevalue(request.param)


def as_in_anki(trading):
    note = trading.there()
    return note["Front"], note["Back"], " ".join(note.tags)


def test_an_export_erases_no_edit_that_anki_has_made_since(trading, hund):
    trading.anki.edit(hund, "Hund", "hound")  # At the time that Anki itself gives it.
    trading.col.tags.bulk_add([hund.id], "pet")
    trading.wait(hours=24 * 61)
    assert not trading.to_anki().updated
    assert as_in_anki(trading) == ("Hund", "hound", "noun pet")


@pytest.mark.parametrize("anki_first", [True, False])
@pytest.mark.parametrize("export_first", [True, False])
def test_edits_to_different_fields_and_tags_all_stand(trading, note, anki_first, export_first):
    edits = [
        lambda: trading.edit_there(note, Front="der Hund", tags=["pet"]),
        lambda: trading.edit_here(Back="hound", Tags="noun hard"),
    ]
    for edit in edits if anki_first else reversed(edits):
        edit()
    if export_first:
        trading.to_anki()
    trading.trade()
    assert sides() == [as_in_anki(trading)] == [("der Hund", "hound", "hard pet")]
    assert conflicts() == []


@pytest.mark.parametrize("export_first", [True, False])
def test_a_field_that_both_changed_keeps_both_and_is_asked_about_once(trading, note, export_first):
    trading.edit_there(note, Back="mutt")
    trading.edit_here(Back="hound")
    if export_first:
        trading.to_anki()
    package = trading.from_anki()
    assert "1 note changed both here and in Anki" in " ".join(trading.to_mnemo(package).notices)
    trading.to_mnemo(package)
    trading.to_anki()
    trading.to_mnemo()
    assert sides() == [("Hund", "hound\nmutt", "noun")]
    assert trading.there()["Back"] == "hound<br>mutt"
    assert conflicts() == [("Back", "hound", "mutt")]


def test_an_export_that_anki_never_took_loses_nothing(trading, note):
    trading.edit_here(Back="hound")
    trading.from_mnemo()
    trading.edit_there(note, Front="der Hund")
    trading.trade()
    assert (as_in_anki(trading), conflicts()) == (("der Hund", "hound", "noun"), [])


@pytest.mark.parametrize(
    ("changes", "back", "asked"),
    [
        ({"Back": "hound"}, "hound, mutt", []),
        ({"Back": "hound", "Front": "der Hund"}, "mutt", []),
        ({"Back": "hound"}, "mutt", [("Back", "hound", "mutt")]),
    ],
)
def test_an_edit_of_our_edit_is_asked_about_only_if_anki_may_not_have_had_ours(
    trading, note, changes, back, asked
):
    trading.edit_here(**changes)
    trading.to_anki()
    trading.edit_there(note, Back=back)
    trading.to_mnemo()
    assert (Item.objects.get().back, conflicts()) == (back, asked)


def test_a_tag_that_anki_took_and_then_removed_goes(trading, note):
    trading.edit_here(Tags="noun todo")
    trading.to_anki()
    trading.edit_there(note, tags=["noun"])
    trading.to_mnemo()
    assert (sides(), conflicts()) == ([("Hund", "dog", "noun")], [("", "noun todo", "noun")])


def test_one_export_after_another_both_arrive(trading, note):
    for back in ("hound", "dog", "mutt"):
        trading.edit_here(Back=back)
        trading.to_anki()
        assert trading.there()["Back"] == back
    assert not trading.to_anki().updated


def test_an_older_package_undoes_nothing(trading, note):
    old = trading.from_anki()
    trading.edit_there(note, Back="hound", tags=["pet"])
    trading.col.sched.suspend_cards(note.card_ids())
    trading.to_mnemo()
    assert "1 note left as you have it" in trading.to_mnemo(old).notices[0]
    assert (sides(), Card.objects.get().status) == ([("Hund", "hound", "pet")], "suspended")


def test_importing_an_own_export_does_not_pass_for_anki_having_it(trading, note):
    trading.edit_there(note, Front="der Hund")
    trading.edit_here(Back="hound")
    trading.to_mnemo(trading.from_mnemo())
    trading.to_mnemo()
    assert sides() == [("der Hund", "hound", "noun")]


def test_a_new_font_size_and_a_renamed_field_keep_our_edit(trading, hund):
    trading.edit_here(Back="hound")
    basic = hund.note_type()
    basic["css"] = basic["css"].replace("20px", "32px")
    trading.col.models.rename_field(basic, basic["flds"][1], "Meaning")
    trading.col.models.update_dict(basic)
    trading.trade()
    assert (sides(), conflicts()) == ([("Hund", "hound", "noun")], [])
    assert trading.there()["Meaning"] == "hound"
    assert "32px" in trading.there().note_type()["css"]


def test_a_new_font_size_for_our_own_type_changes_nothing_here(trading, own):
    ours = own.note_type()
    trading.col.models.update_dict(ours | {"css": ".card { font-size: 40px }"})
    trading.to_mnemo()
    trading.edit_here(Back="hound")
    trading.to_anki()
    assert (Item.objects.get().faces, trading.there()["Back"]) == ({}, "hound")


def test_a_note_made_here_takes_ankis_edits_cards_and_reviews(trading, own):
    trading.edit_there(own, Back="<b>dog</b>", Reading="hʊnt", Notes="der", **{"Add Reverse": "y"})
    for card in own.cards():
        trading.review_there(card)
    trading.to_mnemo()
    item = Item.objects.get()
    assert (item.reading, item.notes) == ("hʊnt", "der")
    assert "<b" in item.faces["forward"]["answer_html"]
    assert sorted(item.cards.values_list("variant", "reviews")) == [("forward", 1), ("reverse", 1)]
    assert not trading.to_anki().updated


def test_gaps_made_here_take_a_gap_from_anki_and_keep_their_braces(trading, learner):
    draft = with_gaps(ItemDraft(r"\(E = {{c1::mc^{2}}}\) by Einstein", "", notes="1905"))
    deck = make_deck(learner, [])
    item = Item.objects.create(owner=learner, front=draft.front, back=draft.back, faces=draft.faces)
    write_notes(deck=deck, drafts=[draft], item_ids=[item.pk])
    trading.to_anki()
    note = trading.there()
    assert r"mc^{2} \)" in note.cards()[0].answer()
    assert trading.to_mnemo().notices == []
    trading.edit_there(note, Text=note["Text"].replace("Einstein", "{{c2::Einstein}}"))
    trading.to_mnemo()
    assert Item.objects.get().faces["cloze 2"]["answer"] == "Einstein"
    assert (Card.objects.count(), Item.objects.get().notes, conflicts()) == (2, "1905", [])


def test_a_plain_note_that_was_edited_and_quizzed_in_reverse_leaves_in_its_own_type(
    trading, hund, learner
):
    item = Item.objects.get()
    give_cards(deck=learner.decks.get(), item_ids=[item.pk], directions=[Direction.REVERSE])
    trading.review_here(card_of(learner, "Hund", "reverse"))
    Item.objects.update(back="hound", accepted=["dog"], notes="mine")
    trading.to_anki()
    assert (trading.there().fields, len(trading.anki.cards())) == (["Hund", "hound"], 1)
    trading.edit_there(hund, Front="der Hund")
    trading.to_mnemo()
    item = Item.objects.get()
    assert (item.front, item.accepted, item.notes, item.faces) == ("der Hund", ["dog"], "mine", {})
    assert card_of(learner, "der Hund", "reverse").status == "active"


def test_a_note_made_here_keeps_its_type_when_it_is_formatted(trading, own):
    trading.edit_here(Back="<i>dog</i>")
    trading.to_anki()
    assert trading.there()["Back"] == "<i>dog</i>"


def test_a_plain_note_that_is_given_a_gap_arrives_as_another(trading, own):
    trading.edit_here(Front="{{c1::Hund}}")
    trading.to_anki()
    assert trading.there("note:Mnemo_Cloze")["Text"] == "{{c1::Hund}}"
    trading.edit_there(own, Back="hound")
    trading.review_there(own.cards()[0])
    trading.to_mnemo()
    assert list(Card.objects.values_list("variant", "reviews")) == [("cloze 1", 1)]
    assert conflicts() == [("Back", "", "hound")]


def test_accepted_answers_and_hooks_come_back_as_what_they_were(trading, own, other_learner):
    Item.objects.update(accepted=["hound", "mutt"], hooks="hunt", notes="der")
    trading.to_anki()
    trading.edit_there(own, Notes=trading.there()["Notes"].replace("der", "der, -e"))
    Item.objects.update(accepted=["hound", "mutt", "cur"])
    trading.to_mnemo()
    package, trading.learner = trading.from_mnemo(), other_learner
    trading.to_mnemo(package)
    found = Item.objects.values_list("accepted", "hooks", "notes", "faces")
    assert (list(found), conflicts()) == (
        [(["hound", "mutt", "cur"], "hunt", "der, -e", {})] * 2,
        [],
    )


def test_a_deleted_note_stays_out_even_once_the_bin_is_emptied(trading, note, learner):
    delete(Item.objects.all())
    trading.edit_there(note, Back="hound")
    assert trading.to_mnemo().notices == ["1 note left out, because deleted here."]
    empty_the_bin(learner)
    trading.to_mnemo()
    assert (Item.with_bin.count(), Exchange.objects.count()) == (0, 0)
    trading.to_mnemo(with_deleted=True)
    assert (sides(), DeletedNote.objects.count()) == ([("Hund", "hound", "noun")], 0)


def test_a_note_that_is_restored_from_the_bin_catches_up(trading, hund, learner):
    delete(Item.objects.all())
    trading.edit_there(hund, Back="hound")
    trading.to_mnemo()
    restore(entry=learner.bin_entries.get(), now=trading.wait())
    trading.to_mnemo()
    assert sides() == [("Hund", "hound", "noun")]


@pytest.mark.parametrize("emptied", [True, False])
def test_the_card_of_a_gap_removed_here_stays_out_until_the_gap_is_back(trading, learner, emptied):
    note = trading.add_there("{{c1::Bern}} {{c2::Rome}}", type="Cloze")
    trading.to_mnemo()
    trading.edit_here(Text="{{c1::Bern}} Rome")
    if emptied:
        empty_the_bin(learner)
    trading.to_anki()
    trading.to_mnemo()
    assert list(Card.objects.values_list("variant", flat=True)) == ["cloze 1"]
    trading.edit_there(note, Text="{{c1::Bern}} {{c2::Roma}}")
    trading.to_mnemo()
    assert list(Card.objects.values_list("status", flat=True)) == ["new", "new"]


def test_a_picture_replaced_in_anki_arrives_beside_our_edit(trading):
    trading.col.media.write_data("dot.png", PNG)
    trading.add_there('<img src="dot.png">', "dot")
    trading.to_mnemo(old := trading.from_anki())
    trading.edit_here(Back="point")
    (trading.anki.folder / "collection.media" / "dot.png").write_bytes(PNG + b"new")
    trading.to_mnemo()
    trading.to_mnemo(old)
    assert (Media.objects.get().size, Item.objects.get().back) == (len(PNG) + 3, "point")


def test_a_picture_added_here_reaches_anki_and_outlasts_a_package_without_media(
    trading, note, learner
):
    media = learner.media.create(digest="5" * 32, content_type="image/png", size=len(PNG), data=PNG)
    name = f"{media.digest}.png"
    trading.edit_here(Back=f'<img src="{name}">')
    trading.to_anki()
    assert (trading.anki.folder / "collection.media" / name).read_bytes() == PNG
    trading.edit_there(note, Front="der Hund")
    trading.to_mnemo(trading.from_anki(media=False))
    assert (Item.objects.get().front, Item.objects.get().attachments.get().name) == (
        "der Hund",
        name,
    )


class TestNotesTradedBeforeExchangesWereRecorded:
    @pytest.mark.parametrize("export_first", [True, False])
    def test_edits_to_different_fields_are_merged(self, trading, hund, export_first):
        Exchange.objects.all().delete()
        trading.edit_here(Back="hound")
        trading.edit_there(hund, Front="der Hund", tags=[])
        if export_first:
            trading.to_anki()
        trading.trade()
        assert (as_in_anki(trading), conflicts()) == (("der Hund", "hound", ""), [])

    def test_an_edit_here_reaches_anki(self, trading, hund):
        Exchange.objects.all().delete()
        trading.edit_here(Back="hound")
        trading.to_anki()
        assert trading.there()["Back"] == "hound"

    def test_what_cannot_be_told_apart_is_all_kept(self, trading, note):
        Exchange.objects.all().delete()
        trading.edit_here(Back="hound", Tags="noun hard")
        trading.edit_there(note, Back="mutt", tags=["noun", "pet"])
        trading.wait(hours=5)
        trading.to_anki()
        trading.to_mnemo()
        assert sides() == [("Hund", "hound\nmutt", "noun hard pet")]

    def test_a_deleted_one_stays_out(self, trading, hund, learner):
        Exchange.objects.all().delete()
        delete(Item.objects.all())
        trading.to_mnemo()
        empty_the_bin(learner)
        assert (trading.to_mnemo().items, Item.with_bin.count()) == (0, 0)


@pytest.mark.parametrize("legacy", [True, False])
def test_a_note_type_keeps_its_editor_settings(trading, new_anki, legacy):
    basic, masks = map(trading.col.models.by_name, ("Basic", "Image Occlusion"))
    basic["flds"][1] |= {"rtl": True, "size": 30}
    trading.col.models.update_dict(basic | {"sortf": 1})
    trading.add_there("dog", "כלב")
    trading.add_there("{{c1::image-occlusion:rect:left=.1}}", "x", type="Image Occlusion")
    trading.to_mnemo(trading.from_anki(legacy=legacy))
    trading.to_anki(anki=(other := new_anki()))
    for before in (basic | {"sortf": 1}, masks):
        after = other.col.models.get(before["id"])
        for key in ("flds", "tmpls", "sortf", "originalStockKind", "latexPre"):
            assert after[key] == before[key]
