"""Gaps and plain text, as lists and cards share them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.notes.rendering import cloze
from apps.notes.rendering.formatting import as_html, plain_text


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("{{c1::a::hint}} {{c2::b}}", "[hint] […]", "a, b"),
        ("{{c1::a {{c2::b}}}} c", "[…] c", "a b"),
        (r"{{c1::\frac{a^{2}}{b^{2}}}} c", "[…] c", r"\frac{a^{2}}{b^{2}}"),
        (r"{{c1::x^{2}::power}}", "[power]", "x^{2}"),
        (r"\frac{1}{{{c1::x^{{{c2::2}}}}}}", r"\frac{1}{[…]}", "x^{2}"),
        (r"{{c1::x^{2} }}", "[…]", "x^{2} "),
        ("{{c1::{{name}}}}", "[…]", "{{name}}"),
        ("{{c1::if (x) {}} y {{c2::z}}", "[…] y […]", "if (x) {, z"),
        ("{{c1::{ {}} y {{c2::z}}", "[…] y […]", "{ {, z"),
        ("{{c1::a} b}} }}", "[…] }}", "a} b"),
    ],
)
def test_a_gap_ends_where_its_braces_do(text, question, answer):
    assert cloze.all_at_once(text) == (question, answer)


paired = st.recursive(
    st.text("ab\\ ", max_size=2),
    lambda inner: st.lists(inner | inner.map("{{{}}}".format), max_size=3).map("".join),
)


@given(paired, paired, paired)
def test_a_gap_hides_any_text_whose_braces_pair_up(before, inside, after):
    text = before + "{{{c1::" + inside + "}}}" + after
    assert cloze.all_at_once(text) == (before + "{[…]}" + after, inside)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>3</sup> 10<sup><b>-</b>12</sup>", "10³ 10⁻¹²"),
        ("SO<sub>4</sub><sup>2-</sup> V<sub>max</sub>", "SO₄²⁻ Vmax"),
        ("x<sup>n</sup> 2<sup>n+1</sup> 10<sup>2.5</sup>", "x^n 2^(n+1) 10^(2.5)"),
        ("1<sup>st</sup> XIX<sup>e</sup> so<sup>[1]</sup> A<sup>®</sup>", "1st XIXe so[1] A®"),
        ("<ruby>本<rt>ほん</rt></ruby><style>b {}</style>", "本"),
        ("<td>a</td><td>b</td>", "a b"),
        ('a<br><br><i class="icon"></i>&nbsp; b', "a\nb"),
        ("a<br><br>&nbsp;&nbsp;b&nbsp;", "a\nb"),
        ("a<br><br>&nbsp;b", "a\nb"),
        (r"{{c1::<b>\(x\)</b>}} [sound:a.mp3]", r"{{c1::\(x\)}}"),
        ("<pre>if a:\n\tb\n\nc  = 1</pre>", "if a:\n\tb\n\nc  = 1"),
        ("<pre>a<br><br>b</pre>", "a\n\nb"),
        ("<div>a:</div><div>&nbsp; &nbsp; b</div><div><br></div><div>c</div>", "a:\n    b\n\nc"),
        ('<div style="white-space: pre"><div>a:</div><div>  b</div></div>', "a:\n  b"),
    ],
)
def test_html_as_plain_text(html, text):
    assert plain_text(html) == text


@given(st.lists(st.sampled_from(["", "a < b", "  &amp;", "    <i>"]), max_size=5))
def test_code_is_the_same_after_being_html(lines):
    code = "\n".join(["def f():", *lines, "  end"])
    assert plain_text(as_html(code)) == code
