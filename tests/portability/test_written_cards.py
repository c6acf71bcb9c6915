"""Cards as note-taking programs and chats write them. The examples are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.portability.lists.cards.layouts import LAYOUTS
from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices, Role
from apps.portability.outcomes import Skipped, UnusableFileError

PAIRS = [("Capital of Peru?", "Lima"), ("Longest bone", "femur")]
FRONT_MATTER = "---\ntitle: Week 1\ntags:\n  - flashcards\nsr-due: 2026-03-04\n---\n"


def read(text, **choices):
    return read_list(text.encode(), Choices(**choices))


def sides(text, **choices):
    return [(draft.front, draft.back) for draft in read(text, **choices).drafts]


def written(card, between="\n"):
    return between.join(card.format(*pair, n=n) for n, pair in enumerate(PAIRS, start=1))


@pytest.mark.parametrize("top", ["", FRONT_MATTER, "# Week 1\n\n", "title:: Week 1\n\n"])
@pytest.mark.parametrize(
    "text",
    [
        *map(written, ["Q: {}\nA: {}", "Q: {}\nA: {}\n", "q:{}\n\na:{}\n", "Q: {} A: {}"]),
        *map(written, ["Q{n}. {}\nA{n}. {}", "{n}. Q: {}\n   A: {}", "Q: {}\tA: {}"]),
        *map(written, ["**Q:** {}\n**A:** {}\n\n---", "- **Q**: {}\n  - **A**: {}"]),
        *map(written, ["Question {n}: {}\nAnswer: {}", "Card {n}\nFront: {}\nBack: {}\n"]),
        *map(written, ["Frage: {}\nAntwort: {}", "问：{}\n答：{}", "Q:\n{}\nA:\n{}\n"]),
        *map(written, ["### Q: {}\nA: {}", "Flashcard {n}:\nQ: {}\nA: {}"]),
        "Here you are:\n\n" + written("Q: {}\nA: {}\n") + "\nTell me if you would like any more.",
        "```markdown\n" + written("Q: {}\nA: {}") + "\n```",
        *map(written, ["{}::{}", "{}:::{}", "{} :: {}\n", "- {}::{} ^a1b2c3", "**{}**::[[{}]]"]),
        *map(written, ["{}::{}\n<!--SR:!2026-03-04,4,270-->", "{}::{} <!--SR:!2026-03-04,4,2-->"]),
        *map(written, ["#flashcards {}::{}", "{}::{}\n> [!sr|card-metadata]\n> <!--SR:!1,2-->"]),
        "Some notes: read them, then rest.\nMore notes.\nYet more.\n\n" + written("{}::{}"),
        "#flashcards #week1\nTips: sleep, eat - and read\n" + written("{}::{}"),
        *map(written, ["{}\n?\n{}\n", "{}\n??\n{}\n<!--SR:!2026-03-04,4,270-->\n", "{}\n?\n{}"]),
        *map(written, ["{}\n\n?\n\n{}\n", "## {}\n?\n{}\n", "## Part\n{}\n?\n{}\n\n---\n"]),
        *map(written, ["- {} #card\n\t- {}", "- {} [[card]]\n  - {}", "{} #card\n{}\n"]),
        written("- {} #card\n  id:: 65f0-aa\n  owner:: me\n  card-repeats:: 1\n\t- {}\n- A note"),
        "- Week 1\n  collapsed:: true\n" + written("\t- ## {} #card #bones\n\t\t- {}"),
        *map(written, ["- {} >> {}", "{}>>{}", "{} == {}", "- {} <> {}", "- {1} << {0}"]),
        *map(written, ["- {} ;; {}", "- {} :> {}", "- {}↔{}", "- {1}←{0}", "- {} >>>\n    - {}"]),
        "- Week 1\n    - off >- not asked\n" + written("    - {} >> {}"),
        *map(
            written, ["{}\n---\n{}\n", "{}\n\n---\n\n{}\n", "# {}\n---\n{}\n", "{}\n---\n{}\n---"]
        ),
        *(written("{}\n---\n{}", f"\n\n{rule}\n\n") for rule in ("***", "===", "%%%")),
    ],
)
def test_every_way_of_writing_cards_gives_the_same_items(top, text):
    words = read(top + text)
    assert ([(draft.front, draft.back) for draft in words.drafts], words.skipped) == (PAIRS, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q: a\nb\nA: c\nNB: d\nQ: e\nA:\n- f\n- g", [("a\nb", "c\nNB: d"), ("e", "- f\n- g")]),
        ("Q: a\nA: b.\n\nc.\n\nQ: d\nA: e\n\nf.", [("a", "b.\n\nc."), ("d", "e\n\nf.")]),
        ("Q: a\nA. x\nB. y\nAnswer: B\nQ: b\nAnswer: c", [("a\nA. x\nB. y", "B"), ("b", "c")]),
        ("Q: Only one?\nA: yes", [("Only one?", "yes")]),
        (
            "Q: Vitamin A: which?\nA: retinol\nQ: b\nA: c",
            [("Vitamin A: which?", "retinol"), ("b", "c")],
        ),
        ("a #card\nb\nc #card\nd", [("a", "b"), ("c", "d")]),
        ("a {{c1::b}}\nc {{c1::d}}", [("a […]", "b"), ("c […]", "d")]),
        ("a {{c1::b}}\tmore\nc {{c1::d}}", [("a […]", "b"), ("c […]", "d")]),
        ("a::b\nc\nd\n?\ne\nf\n\ng::h", [("a", "b"), ("c\nd", "e\nf"), ("g", "h")]),
        ("a\n?\nb\n\nc\n+++\nd\n?\ne\n+++", [("a", "b\n\nc"), ("d", "e")]),
        ("`a::b` is::a path\n2*3*4::24", [("a::b is", "a path"), ("2*3*4", "24")]),
        ("10<sup>3</sup>::[x](https://a.b)\n*a*::[[b|c]]", [("10³", "x"), ("a", "c")]),
        ("#flashcards\n```\nstd::map\n```\na::$5 or $6", [("a", "$5 or $6")]),
        ("- a #card\n\t- b\n\t- c #card\n\t\t- d", [("a", "b\nc"), ("c", "d")]),
        ("- a #card\n  b\n\t- c\n\t  d", [("a\nb", "c\nd")]),
        ("- Cell :: a unit\n  - size ;; small", [("Cell", "a unit"), ("Cell: size", "small")]),
        ("- a >>1.\n  1. b\n  2. c\n- d >>A)\n  - e\n  - f", [("a", "b\nc"), ("d", "e")]),
        ("a\n\nb\n---\nc\n\nd", [("a\n\nb", "c\n\nd")]),
        ("a\n---\nb\nc\n\nd\n---\ne\n---\nf", [("a", "b\nc"), ("d", "e")]),
        ("What is std::map?\n---\na tree", [("What is std::map?", "a tree")]),
    ],
)
def test_long_and_unusual_cards_keep_their_text(text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize(
    ("text", "prompts"),
    [
        (
            "#flashcards\n\n==Lima== is in ==Peru==^[land]",
            ["[...] is in Peru", "Lima is in [land]"],
        ),
        ("#flashcards\n==Lima==[^1] is in ==Peru==[^1]", ["[...] is in [...]"]),
        ("#flashcards\n==1;;Lima;;town== is in Peru", ["[town] is in Peru"]),
        ("- {{cloze Lima}} is in {{cloze Peru}} #card", ["[...] is in [...]"]),
        ("- {{Lima}}{({town})} is in Peru\n- a >> b", ["[town] is in Peru"]),
        ("{{Lima}} is in {{Peru}}", ["[...] is in [...]"]),
        ("{{1::Lima}} is in {{2::Peru}}\n\na\n---\nb", ["[...] is in Peru", "Lima is in [...]"]),
    ],
)
def test_each_programs_gaps_become_cards(text, prompts):
    [faces] = [draft.faces for draft in read(text).drafts if draft.faces]
    assert [face["prompt"] for face in faces.values()] == prompts


def test_formulas_and_code_are_drawn():
    formula, code = read("Area::$\\pi r^2$\n\nLoop\n?\n```py\nfor a in b:\n\n    c()\n```").drafts
    assert "<math" in formula.faces["forward"]["answer_html"]
    assert code.back == "for a in b:\n\n    c()"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a) up - auf\nb) in - in\nq) to - zu", ("up", "auf")),
        ("question - Frage\nanswer - Antwort\nbook - Buch", ("question", "Frage")),
        ("word: a\nword: b\nback: c\nback: d\nx: e\ny: f\nz: g", ("word", "a")),
        ("Words\n\nname - {{name}}\na - ==b==\nc - d", ("name", "{{name}}")),
        ("Q: queen\nA: ace\nK: king", ("Q", "queen")),
        ("word: Wort\nanswer: Antwort\nback: zurück", ("word", "Wort")),
        ("std::map - a tree\nstd::set - a set", ("std::map", "a tree")),
        ("Hund,dog,de::pets\nKatze,cat,de::pets", ("Hund", "dog")),
        ("Hund\tdog\t#card\nKatze\tcat\t#card", ("Hund", "dog")),
        ("Hund;;dog;;\nKatze;;cat;;", ("Hund", "dog")),
        ("a >> b: shift\nx: y\nz: w", ("a >> b", "shift")),
        ("Animals\n---\nHund, dog\nKatze, cat", ("Hund", "dog")),
        ("Hund - dog\nKatze - cat\n---\nBrot - bread\nEi - egg", ("Hund", "dog")),
        ("Hund - ==dog==\nKatze - cat", ("Hund", "==dog==")),
        ('a,"Q: b\nA: c\nQ: d\nA: e"\nf,g\nh,i', ("a", "Q: b\nA: c\nQ: d\nA: e")),
        (FRONT_MATTER + "Hund: dog\n<!-- todo: more -->\nKatze: cat", ("Hund", "dog")),
        ('+++\ntitle = "x"\n+++\nHund = dog', ("Hund", "dog")),
    ],
)
def test_a_list_with_a_cards_marks_in_it_is_still_a_list(text, first):
    assert (read(text).table.layout, sides(text)[0]) == ("rows", first)


@pytest.mark.parametrize("text", [FRONT_MATTER, "title:: Week 1\ntags:: a\ncard-repeats:: 1"])
def test_settings_alone_make_no_card(text):
    with pytest.raises(UnusableFileError, match="nothing in this list"):
        read(text)


def test_what_is_no_card_is_accounted_for():
    words = read("#flashcards/bio\nRead this first\na:::b ![[c.png]]\nd::")
    assert (words.drafts[0].back, words.drafts[0].tags) == ("b", ("bio",))
    assert words.skipped == [Skipped("Line 4", "It has no back.")]
    assert [row.number for row in words.table.left_out] == [2]
    assert ["1 card to be" in words.table.notices[0], "1 picture" in words.table.notices[1]] == (
        [True, True]
    )


def test_the_sides_of_cards_can_be_swapped():
    assert sides("a::b\nc::d", roles={1: Role.FRONT}) == [("b", "a"), ("d", "c")]


def test_a_file_of_cards_has_a_limit_on_its_lines():
    with pytest.raises(UnusableFileError, match="can have 200,000 lines"):
        read_list(b"Q: a\nA: b\n" * 100_001, limit=10)


PIECES = [*"\n\n\n\n\t ?a", "\n?\n", "\n---\n", "\n+++\n", "- ", "# ", "::", ">>", "<<", " #card"]
PIECES += ["Q: ", "A: ", "Tags: ", "Note: ", "```", "{{", "}}", "==", "**", "#flashcards", "$"]


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_page_is_refused_or_has_every_card_accounted_for(text):
    for layout in ["", *LAYOUTS]:
        try:
            words = read(text, layout=layout)
        except UnusableFileError:
            continue
        assert len(words.drafts) + len(words.skipped) == len(words.parts.body)
        assert all(draft.front and draft.back for draft in words.drafts)
