"""Rows of a list that become notes."""

import pytest
from django.core.management import CommandError, call_command

from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.sides import sides_of
from apps.notes.models import Note
from apps.portability.lists import anki_text

TOP = "#separator:tab\n#html:true\n"


@pytest.fixture
def import_text(run_import, tmp_path):
    def run(text):
        (tmp_path / "list.txt").write_text(TOP + text, encoding="utf-8")
        return run_import(tmp_path / "list.txt")

    return run


def asked():
    sides = map(sides_of, Card.objects.exclude(review_deck=None).order_by("id"))
    return [(each.prompt.text, each.answer.text) for each in sides]


def test_each_gap_number_is_a_card_in_the_lists_order(import_text):
    text = "a\tb\n{{c1::Oslo is in {{c2::Norway}}}} and is cold\tA <b>capital</b>\nc\td"
    report = import_text(text)
    assert (report["items"], report["cards"]) == (3, 4)
    assert asked() == [
        ("a", "b"),
        ("[...] and is cold", "Oslo is in Norway"),
        ("Oslo is in [...] and is cold", "Norway"),
        ("c", "d"),
    ]
    item = Note.objects.get().item
    assert (item.front, item.back) == ("[…] and is cold", "Oslo is in Norway")
    assert item.notes == "A capital"
    again = import_text(text)
    assert (again["duplicates"], again["cards"]) == (3, 0)


def test_a_gap_that_was_imported_as_a_plain_item_is_not_added_again(import_text):
    import_text("A […] eats fish\theron")
    assert import_text("A {{c1::heron}} eats fish\t")["duplicates"] == 1
    assert (asked(), Note.objects.count()) == ([("A […] eats fish", "heron")], 0)


def test_formulas_and_code_are_drawn_and_the_rest_needs_no_note(import_text):
    import_text("half\t\\(\\frac{1}{2}\\)\nloop\tfor x:<br>&nbsp; y\nthousand\t10<sup>3</sup>")
    half, loop, thousand = Item.objects.order_by("id")
    assert (half.back, loop.back, thousand.back) == (r"\(\frac{1}{2}\)", "for x:\n  y", "10³")
    assert "<mfrac>" in half.faces["forward"]["answer_html"]
    assert 'class="indented"' in loop.faces["forward"]["answer_html"]
    assert (thousand.faces, Note.objects.count()) == ({}, 2)


@pytest.mark.parametrize(
    ("front", "reason"),
    [
        ("{{c1::" * 30, "Its gaps are nested over 20 deep."),
        (
            "".join(f"{{{{c{number}::a}}}}" for number in range(1, 102)),
            "It has over 100 differently numbered gaps.",
        ),
        ("{{c1::a}}" * 2000, "Its front, or its back and notes, are over 10,000 characters."),
    ],
    ids=["deep", "many", "long"],
)
def test_a_row_past_a_limit_is_skipped(import_text, front, reason):
    assert import_text(f"a\tb\n{front}\t")["skipped"] == [{"where": "Line 4", "reason": reason}]


def test_a_list_that_makes_too_much_text_is_refused(import_text, monkeypatch):
    monkeypatch.setattr(anki_text, "MAX_DRAWN_LENGTH", 100)
    with pytest.raises(CommandError, match="too much text"):
        import_text("a {{c1::b}}\t")


def test_anki_opens_it_as_a_cloze_note_which_comes_back_the_same(
    import_text, learner, anki, run_import, tmp_path
):
    import_text("{{c1::Bern}} and {{c2::Rome}}\tcapitals")
    before = list(Item.objects.values("front", "back", "notes", "faces"))
    call_command("export", user=learner.email, format="apkg", output=tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")
    [note] = map(anki.col.get_note, anki.col.find_notes(""))
    assert (note.fields, len(note.cards())) == (["{{c1::Bern}} and {{c2::Rome}}", "capitals"], 2)
    run_import(anki.export())
    assert list(Item.objects.values("front", "back", "notes", "faces")) == before
    assert Card.objects.count() == 2
