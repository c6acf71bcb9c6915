from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from apps.content.markup import MEDIA_ADDRESS, TAGS
from apps.notes.media import MediaFile
from apps.notes.note_types import NoteType, Template
from apps.notes.rendering.notes import Renderer
from apps.portability.anki.reading.media import is_still_drawing

FILES = {
    "a.png": MediaFile(UUID(int=1), "image/png"),
    "a.mp3": MediaFile(UUID(int=2), "audio/mpeg"),
}
USUAL_ANSWER = "{{FrontSide}}<hr id=answer>{{B}}"


def render(a, b="back", question="{{A}}", answer=USUAL_ANSWER, *, cloze=None, css=""):
    note_type = NoteType(1, "T", bool(cloze), ("A", "B"), (Template("C", question, answer),), css)
    return Renderer(note_type).render(
        fields=f"{a}\x1f{b}",
        tags=" t1 t2 ",
        decks={(cloze or 1) - 1: "Top::Sub"},
        find=FILES.get,
        origin="",
    )


def face(*args, **kwargs):
    [only] = render(*args, **kwargs).draft.faces.values()
    return only


@pytest.mark.parametrize(
    ("a", "template", "front"),
    [
        ("x", "{{#A}}yes{{/A}}{{^A}}no{{/A}}", "yes"),
        (" <br> <div></div>", "{{#A}}yes{{/A}}{{^A}}no{{/A}}", "no"),
        (
            "x",
            "{{ A }} {{Tags}} {{Deck}} {{Subdeck}} {{Card}} {{Type}}",
            "x t1 t2 Top::Sub Sub C T",
        ),
        ("日本[にほん] 語[ご]", "{{kana:A}}/{{kanji:A}}/{{furigana:A}}", "にほんご/日本語/日本語"),
        ("x", "{{some-add-on:A}}{{tts en_US:A}}", "x"),
        ("x", "{{=<% %>=}}<%A%>", "x"),
        ("x", "<!-- {{Gone}} -->{{A}}<script>1 < 2</script>", "x"),
        ("{{B}}", "{{A}}", "{{B}}"),
        ("1 < 2 &amp; 3", "{{A}}", "1 < 2 & 3"),
        ("x", "{{A}}{{hint:B}}", "x"),
        ("x", '{{A}}<p style="display: none">{{B}}</p>', "x"),
    ],
)
def test_a_template_is_filled_in(a, template, front):
    assert render(a, question=template).draft.front == front


@pytest.mark.parametrize(
    ("text", "number", "prompt", "answer"),
    [
        ("{{c1::a}} {{c2::b::hint}}", 2, "a [hint]", "b"),
        ("{{c1::a}} {{c1::b}} {{c1::a}}", 1, "[...] [...] [...]", "a, b"),
        ("{{c1::a {{c2::b}} c::all}}", 1, "[all]", "a b c"),
        ("{{c1::a {{c2::b}} c::all}}", 2, "a [...] c", "b"),
        ("{{c1,3::a}} {{c2::b}}", 3, "[...] b", "a"),
        ("{{c1::a<br>b}} }} {{c2::open", 1, "[...] }} {{c2::open", "a\nb"),
    ],
)
def test_a_gap_hides_only_its_own_text(text, number, prompt, answer):
    shown = face(text, question="{{cloze:A}}", answer="{{cloze:A}}", cloze=number)
    assert (shown["prompt"], shown["answer"], shown["replaces_prompt"]) == (prompt, answer, True)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ('<span style="color: rgb(0, 0, 255)">x</span>', '<span class="blue">x</span>'),
        ('<font color="#c00"><b onclick="go()">x</b></font>', '<span class="red"><b>x</b></span>'),
        ('<span class="key">x</span><span class="secret">y</span>', '<span class="bold">x</span>'),
        ('x<img src="//example.com/a.png">', 'x<span class="absent">missing picture</span>'),
        ('<i>x</i><iframe src="/"></iframe><svg onload="go()"><text>y</text></svg>', "<i>x</i>"),
        ("<br><b>x</b><div><div> </div></div><br>", "<b>x</b>"),
    ],
)
def test_formatting_is_kept_through_the_allow_list(written, kept):
    css = (
        ".key { font-weight: bold } .secret { display: none } @media print { .key { color: red } }"
    )
    assert face(written, css=css)["prompt_html"] == kept


def test_a_formula_is_drawn_and_keeps_its_source_as_text():
    shown = face(r"\(\frac{1}{x}\)")
    assert "<mfrac>" in shown["prompt_html"]
    assert shown["prompt"] == r"\(\frac{1}{x}\)"


def test_readings_above_the_rule_replace_the_question():
    shown = face("本[ほん]", question="{{kanji:A}}", answer="{{furigana:A}}<hr id=answer>{{B}}")
    assert shown["answer_html"] == "<ruby>本<rt>ほん</rt></ruby><hr>back"
    assert (shown["answer"], shown["replaces_prompt"]) == ("back", True)


def test_a_mask_covers_its_part_of_the_picture_until_the_answer():
    masks = "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4}}"
    side = '<div style="display: none">{{cloze:A}}</div>{{B}}'
    shown = face(masks, '<img src="a.png">', side, side, cloze=1)
    assert '<rect x="0.1" y="0.2" width="0.3" height="0.4" class="asked">' in shown["prompt_html"]
    assert 'class="uncovered"' in shown["answer_html"]


@pytest.mark.parametrize(
    ("template", "problem"),
    [
        ("{{#A}}x", "Its template never closes the section “A”."),
        ("{{#A}}x{{/B}}", "Its template closes “B”, which is not open there."),
        ("{{Gone}}", "Its template asks for a field “Gone”, which it lacks."),
        ("{{#A}}" * 30, "Its template nests sections over 20 deep."),
        (
            "<script>draw()</script>",
            "Its question is blank, or needs a script or a synthetic voice.",
        ),
    ],
)
def test_a_faulty_card_says_why_and_shows_its_fields(template, problem):
    rendered = render("front", question=template)
    assert (rendered.problems, rendered.draft.front) == ({0: problem}, "front")


@pytest.mark.parametrize(
    ("inside", "is_still"),
    [
        ('<path d="M0 0" fill="url(#a)"/><use href="#a"/>', True),
        ("<script>go()</script>", False),
        ('<a href="javascript:go()"/>', False),
        ('<image href="https://example.com/a.png"/>', False),
        ('<style>@import "https://example.com/a.css";</style>', False),
        ('<set attributeName="onclick" to="go()"/>', False),
        ("<foreignObject/>", False),
    ],
)
def test_only_a_drawing_that_does_nothing_is_kept(inside, is_still):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'
    assert is_still_drawing(svg.encode()) == is_still


PIECES = [
    *("{{", "}}", "{{A}}", "{{B}}", "{{#A}}", "{{^B}}", "{{/A}}", "{{/B}}", "{{FrontSide}}"),
    *("{{cloze:A}}", "{{type:cloze:A}}", "{{hint:B}}", "{{furigana:A}}", "{{text:A}}", "{{#c1}}"),
    *("{{c1::", "{{c2::", "::", "{{c1::image-occlusion:polygon:left=0:top=0:points=", "1,"),
    *("<", ">", '"', "&", "&#0;", "&#xd800;", "<!--", "<hr id=answer>", "</body>", "</html>"),
    *("<script>", "</script>", "<svg>", "<math>", "<table>", "<pre>", "</div>", "<div hidden>"),
    *('<img src="a.png" onerror="go()">', '<img src="https://example.com/">', "[sound:a.mp3]"),
    *(
        '<b style="color:',
        '<a href="javascript:go()">',
        r"\(",
        r"\)",
        r"\frac",
        r"\text{",
        "[",
        "]",
    ),
]
letters = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), max_size=3)
soup = st.lists(st.sampled_from(PIECES) | letters, max_size=12).map("".join)
templates = soup | st.sampled_from(["{{A}}", "{{cloze:A}}", USUAL_ANSWER])


@settings(max_examples=300)
@given(soup, soup, templates, templates, st.sampled_from([None, 1, 2]), soup)
def test_any_note_gives_a_card_that_runs_and_loads_nothing(a, b, question, answer, cloze, css):
    rendered = render(a, b, question, answer, cloze=cloze, css=css)
    assert rendered.draft.front
    assert all(problem.endswith(".") for problem in rendered.problems.values())
    assert b"\x00" not in rendered.draft.search_text.encode()
    for shown in rendered.draft.faces.values():
        page = html.fromstring(f"<div>{shown['prompt_html']}{shown['answer_html']}</div>")
        for element in page.iter():
            assert element.tag in TAGS
            assert not any(name.startswith(("on", "style")) for name in element.attrib)
            assert "src" not in element.attrib or MEDIA_ADDRESS.fullmatch(element.get("src"))
            assert element.get("href", "http").lower().startswith("http")


plain_text = st.text("ab 語\n\xa0>{}:", max_size=6)


@given(plain_text, plain_text, st.sampled_from(["{{A}}", "{{#B}}{{A}}{{/B}}", "<p>{{A}}</p>!"]))
def test_plain_notes_come_out_the_same_without_their_shortcut(a, b, question):
    assert (
        render(a, b, question).draft == render(f"{a}<!---->" * bool(a.strip()), b, question).draft
    )
