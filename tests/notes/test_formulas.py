import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from apps.notes.note_types import NoteType, Template
from apps.notes.rendering.notes import Renderer
from apps.notes.stock import CLOZE

JOINS = {"msub": "{}_{}", "msup": "{}^{}", "msubsup": "{}_{}^{}", "mfrac": "{}/{}"}
JOINS |= {"mtable": ";", "mtr": "&"}


def sketch(element):
    """MathML as a line: `H_2O`, with `«»` round a gap, `&` between cells and `;` between rows."""
    parts = [sketch(child) for child in element]
    join = JOINS.get(element.tag, "")
    if "{" in join:
        text = join.format(
            parts[0], *(f"({part})" if len(part) > 1 else part for part in parts[1:])
        )
    else:
        text = (element.text or "") + join.join(parts)
    text = re.sub("[\u2061-\u2063]", "", text).replace("\xa0", " ")
    return f"«{text}»" if "gap" in element.get("class", "") else text


def card(text, number=1):
    fields = text if "{{c" in text else text + " {{c1::x}}"
    rendered = Renderer(CLOZE).render(
        fields=fields + "\x1f", tags="", decks={number - 1: ""}, find={}.get, origin=""
    )
    return rendered.draft.faces[f"cloze {number}"]


def drawn(side):
    return " ".join(map(sketch, html.fromstring(f"<div>{side}</div>").iter("math")))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2H2 + O2 -> 2H2O", "2H_2+O_2⟶2H_2O"),
        ("2H2 + O2 -&gt; 2H2O", "2H_2+O_2⟶2H_2O"),
        ("SO4^2-", "SO_4^(2−)"),
        ("Fe^{3+} + 3OH- <=> Fe(OH)3 v", "Fe^(3+)+3OH^−⇌Fe(OH)_3 ↓"),
        ("Na+(aq) + Cl-(aq)", "Na^+(aq)+Cl^−(aq)"),
        ("NH4+ + e-", "NH_4^++e^−"),
        ("[Cu(NH3)4]^2+", "[Cu(NH_3)_4]^(2+)"),
        ("^{227}_{90}Th -> ^4_2He + ^0_-1e", "_(90)^(227)Th⟶_2^4He+_(−1)^0e"),
        ("CH3-CH=CH-C#N", "CH_3−CH=CH−C≡N"),
        ("CuSO4*5H2O", "CuSO_4⋅5H_2O"),
        ("1/2 O2 + 0.5N2", "1/2O_2+0.5N_2"),
        (r"CaCO3 ->[\Delta][H2O] CO2 ^", "CaCO_3→H_2OΔCO_2 ↑"),
        ("C_nH_{2n+2} Fe^{III}", "C_nH_(2n+2) Fe^(III)"),
        (r"$x$ A\bond{#}B {and} Cl^.", "x A≡B and Cl^∙"),
    ],
)
def test_chemistry(source, expected):
    assert drawn(card(rf"\(\ce{{{source}}}\)")["prompt_html"]) == expected


@pytest.mark.parametrize("arrow", ["->", "<-", "<->", "<-->", "<=>", "<=>>", "<<=>", "→", "⇌"])
def test_every_arrow_is_drawn_with_and_without_a_label(arrow):
    side = card(rf"\(\ce{{A {arrow} B {arrow}[H] C}}\)")["prompt_html"]
    assert re.fullmatch(r"A\WB\WHC", drawn(side))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *(
            (rf"\begin{{{name}}}a&amp;=b\\[2pt]<br>c&amp;=d\\\end{{{name}}}", "a&=b;c&=d")
            for name in ("align", "align*", "aligned", "split", "matrix", "smallmatrix", "eqnarray")
        ),
        (r"\begin{alignat*}{2}a&=b\end{alignat*}", "a&=b"),
        (r"\begin{equation}a\label{x}\tag{3}\end{equation}", "a(3)"),
        (r"\begin{gather}a\\b\end{gather}", "a;b"),
        (r"\begin{cases}1&\text{if $x$ is odd}\\0&\mbox{else}\end{cases}", "{1&if x is odd;0&else"),
        (r"\begin{pmatrix}1&2\cr 3&4\end{pmatrix}", "(1&2;3&4)"),
        (r"a\\b", "a;b"),
        (r"\sum_{\substack{a\\b}}", "∑a;b"),
        (r"\alpha<br>b % remark<br>+5%", "αb+5%"),
        (r"\text{50\% of a_b}", "50% of a_b"),
        (r"\require{cancel}\Large\color{#ff0000}x", "x"),
        (r"\pu{1.2e3 kJ mol-1}", "1.2⋅10^3kJmol^(−1)"),
    ],
)
def test_environments_and_what_mathjax_allows(source, expected):
    assert drawn(card(rf"\[{source}\]")["prompt_html"]) == expected


def test_a_tables_alignment_and_rules_are_classes():
    side = card(r"\[\begin{array}{l|r}a&b\\\hline c&d\end{array}\]")["prompt_html"]
    cells = [set(cell.classes) for cell in html.fromstring(side).iter("mtd")]
    assert cells[:2] == [{"left", "ruled-right"}, {"right"}]
    assert cells[3] == {"right", "ruled-top"}


@pytest.mark.parametrize(
    "source",
    [
        r"\chemfig{A-B}",
        r"\frac{1}{",
        r"\begin{tikzcd}a\end{tikzcd}",
        r"\ce{A\bond{~}B}",
        r"\def\a#1{\a{#1#1}}\a x",
        "{" * 900 + "x" + "}" * 900,
        r"\ce{" * 300 + "}" * 300,
        r"\ce{" + "->[" * 450 + "]" * 450 + "}",
        r"\hat{" * 310 + "}" * 310,
    ],
    ids=lambda source: source[:12],
)
def test_what_cannot_be_drawn_is_shown_as_its_source(source):
    assert card(rf"\({source}\)")["prompt_html"].startswith(rf"\({source}\)".replace(">", "&gt;"))


def test_code_holds_no_formulas():
    assert card(r"<code>\(a\)</code>")["prompt_html"].startswith(r"<code>\(a\)</code>")


@pytest.mark.parametrize(
    ("source", "question", "answer"),
    [
        (r"E = {{c1::mc^{2}}}", "E=«[...]»", "E=«mc^2»"),
        (r"\frac{{{c1::a::top & <i>50%</i>}}}{b}", "«[top & 50%]»/b", "«a»/b"),
        (r"x^{{c1::10}} + {{c2::y}}", "x^(«[...]»)+y", "x^(«10»)+y"),
        (r"x^{{c1::a::up}}_{{c1::b::down}}", "x_(«[down]»)^(«[up]»)", "x_(«b»)^(«a»)"),
        (r"\text{a {{c1::b}} c}", "a «[...]» c", "a «b» c"),
        (r"\ce{2H2 -> {{c1::2H2O}} + X}", "2H_2⟶«[...]»+X", "2H_2⟶«2H_2O»+X"),
        (r"\ce{H{{c1::2}}SO4^{{c1::2-}} }", "H«[...]»SO_4^(«[...]»)", "H«_2»SO_4^(«2−»)"),
        (r"\begin{aligned}{{c1::a&=b}}\end{aligned}", "«[...]»", "a&=b"),
    ],
)
def test_a_gap_inside_a_formula_is_marked(source, question, answer):
    face = card(rf"\({source}\)")
    assert (drawn(face["prompt_html"]), drawn(face["answer_html"])) == (question, answer)


def test_a_formula_inside_a_gap_is_whole():
    face = card(r"It is {{c1::\(\frac{a^{2}}{b^{2}}\)}}.")
    assert (face["prompt"], face["answer"]) == ("It is [...].", r"\(\frac{a^{2}}{b^{2}}\)")
    assert drawn(face["answer_html"]) == "a^2/(b^2)"


PIECES = [
    *"{}[]()$^_&%#+-=.*/ 2Hxé\ue000\ue002",
    *(r"\ce{", r"\pu{", r"\text{", r"\frac", r"\\", r"\bond{", r"\left(", r"\right)", r"\color"),
    *(r"\begin{array}", r"\end{array}", r"\begin{align}", r"\end{align}", r"\hline", "\\"),
    *("->", "<=>[", "<span>", "</span>", "<br>", "{{c1::SECRET}}", "{{c2::", "}}"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(["", r"\ce"]))
def test_any_formula_gives_a_card_that_hides_its_gap(source, command):
    face = card(rf"\({command}{{{source}}}\) {{{{c1::x}}}}")
    assert (
        "SECRET" not in face["prompt"] + html.fromstring(f"<p>{face['prompt_html']}").text_content()
    )


@pytest.mark.parametrize(
    ("field", "css", "kept"),
    [
        ("a:<br>&nbsp; b<br><br>c", "", '<div class="indented">a:<br>&nbsp; b<br><br>c</div>'),
        ("<pre>a:\n  b\n\nc</pre>", "", "<pre>a:\n  b\n\nc</pre>"),
        (
            "<code>a:\n  b\n\nc</code>",
            "code { white-space: pre }",
            '<code class="spaced">a:\n  b\n\nc</code>',
        ),
        (
            "a:\n  b\n\nc",
            ".card { white-space: pre-wrap }",
            '<div class="spaced">a:\n  b\n\nc</div>',
        ),
    ],
)
def test_code_keeps_its_indentation_and_blank_lines(field, css, kept):
    note_type = NoteType(1, "T", False, ("A", "B"), (Template("C", "{{A}}", "{{B}}"),), css)
    rendered = Renderer(note_type).render(
        fields=f"Q\x1f{field}", tags="", decks={0: ""}, find={}.get, origin=""
    )
    assert rendered.draft.back == "a:\n  b\n\nc"
    assert rendered.draft.faces["forward"]["answer_html"] == kept
