import pytest
from django.urls import reverse
from playwright.sync_api import expect

from apps.content.models import Item
from apps.notes.models import Note
from tests.factories import make_deck
from tests.portability.anki.conftest import anki, new_anki, run_import
from tests.sessions import start_review

__all__ = ["anki", "new_anki", "run_import"]

# Text is typed, and a key is in a tuple.
LINE, GAP, SELECT_WORD = ("Shift+Enter",), ("Control+Shift+C",), ("Control+Shift+ArrowLeft",)
TYPED = [
    (["a **b** *c* `d*e*` f"], "a <b>b</b> <i>c</i> <code>d*e*</code> f"),
    (["H~2~O, 10^-3^ m"], "H<sub>2</sub>O, 10<sup>-3</sup> m"),
    (["2*3*4, $5 or $6, x^2+y^2, a<b"], "2*3*4, $5 or $6, x^2+y^2, a&lt;b"),
    ([r"$a^2^ *b*$ \ce{SO4^2-} \(\ce{H2}\)"], r"\(a^2^ *b*\) \(\ce{SO4^2-}\) \(\ce{H2}\)"),
    (["**b**", ("Control+z",), "!"], "**b**!"),
    (["**bc**", ("Backspace",)], "<b>b</b>"),
    (["1. Mai"], "1. Mai"),
    (["a", LINE, LINE, ("Backspace",), "b"], "a<br>b"),
    (["a", LINE, "- b\nc"], "a<ul><li>b</li><li>c</li></ul>"),
    (["1. a", LINE, "b\n\nc"], "<ol><li>a</li><li>b</li></ol><div>c</div>"),
    (["a", ("Control+Shift+8",), "\nb"], "<ul><li>a</li><li>b</li></ul>"),
    (["```\nif a:\n  *b*\n\n\nc"], "<pre><code>if a:\n  *b*</code></pre>c"),
    (
        ["| a | b |\nc", ("Tab",), "d\n\ne"],
        "<table><tbody><tr><th>a</th><th>b</th></tr><tr><td>c</td><td>d</td></tr></tbody></table>e",
    ),
    (
        ["x", ("Control+.",), "2", ("Control+.",), " ", ("Control+b",), "y"],
        "x<sup>2</sup> <b>y</b>",
    ),
    (
        ["a", SELECT_WORD, GAP, " b", SELECT_WORD, ("Control+Alt+Shift+C",), " ", GAP, "c::hint"],
        "{{c1::a}} {{c1::b}} {{c2::c::hint}}",
    ),
]
PASTED = [
    ({"text/plain": "a <b>\n  c"}, "a &lt;b&gt;<br>&nbsp;&nbsp;c"),
    ({"text/plain": "**a** $x$\n- b\n- c"}, r"<b>a</b> \(x\)<ul><li>b</li><li>c</li></ul>"),
    (
        {
            "text/plain": "a2",
            "text/html": '<meta charset="utf-8"><style>p {}</style><b style="font-weight:normal">'
            '<p class="x"><span style="font-weight:700">a</span><sub onclick="x()">2</sub>'
            '<img src="/nowhere.png" onerror="x()"><script>x()</script></p></b>',
        },
        "<b>a</b><sub>2</sub>",
    ),
]
PASTE = """(box, types) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(types)) clipboardData.setData(type, text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def write(page, *steps):
    for step in steps:
        if isinstance(step, tuple):
            page.keyboard.press(*step)
        else:
            page.keyboard.type(step)


@pytest.fixture
def adding(learner_page, learner):
    learner_page.goto(reverse("library:add", args=[make_deck(learner).uuid]))
    return learner_page


def test_what_is_typed_and_pasted_becomes_these_fields(adding):
    def take():
        html = adding.locator("[name=front]").input_value()
        write(adding, ("Control+Shift+X",), ("Control+a",), ("Delete",), ("Control+Shift+X",))
        return html

    written = []
    for steps, _ in TYPED:
        write(adding, *steps)
        written.append(take())
    for types, _ in PASTED:
        box(adding, "Front").evaluate(PASTE, types)
        written.append(take())
    assert written == [html for _, html in TYPED + PASTED]


def test_a_card_is_previewed_tagged_kept_over_a_reload_and_added(adding, learner):
    page = adding
    learner.items.update(tags="renal")
    write(page, "hund")
    expect(page.locator(".preview")).to_contain_text("You already have this front")
    write(page, SELECT_WORD, GAP, " {{c2::bellt}}\nloud", ("Tab",), "re")
    expect(page.get_by_role("option")).to_have_text(["renal"])
    write(page, ("ArrowDown",), ("Enter",))
    expect(page.locator(".face-preview")).to_have_count(2)
    page.reload()
    expect(box(page, "Extra")).to_have_text("loud")
    write(page, ("Control+Enter",))
    expect(page.locator("#added .notice")).to_contain_text("was added, with 2 questions.")
    note = Note.objects.get()
    assert (note.fields, note.item.tags) == ("{{c1::hund}} {{c2::bellt}}\x1floud", "renal")
    expect(box(page, "Front")).to_be_focused()
    expect(box(page, "Front")).to_be_empty()
    expect(page.get_by_role("combobox", name="Tags")).to_have_value("renal ")


def test_logging_out_leaves_no_draft(adding):
    drafts = """async () => {
        const { readAll } = await import(
            new URL("store.js", document.querySelector("[src$='every-page.js']").src));
        return (await readAll("kept")).flatMap((each) => each.values?.front ?? []);
    }"""
    write(adding, "secret")
    assert adding.evaluate(drafts) == ["secret"]
    adding.goto(reverse("accounts:settings"))
    adding.get_by_role("button", name="Log out").first.click()
    expect(adding.get_by_role("button", name="Log in")).to_be_visible()
    assert adding.evaluate(drafts) == []


def test_the_pencil_fetches_the_editor_and_keeps_markup_that_it_cannot_show(
    learner_page, learner, anki, run_import
):
    odd = (
        """<font color=red title='a>b'>Hund</font><!-- why --><script>if (1<2) x()</script>"""
        """<span style="color: red" onclick="x()">x</span>&nbsp;<img src="gone.png">[sound:a.mp3]"""
    )
    untouched = "<P>dog &eacute;<br/><b>"
    anki.add(odd, untouched)
    run_import(anki.export())
    page, fetched = learner_page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(start_review(learner).get_absolute_url())
    expect(page.get_by_text("Hund", exact=True)).to_be_visible()
    assert not [url for url in fetched if "/js/editor/" in url or "mnemo.css" in url]
    write(page, "e")
    expect(page.locator(".rich").first).to_be_focused()
    expect(page.locator(".toolbar")).to_have_css("position", "sticky")
    write(page, "!", ("Control+Enter",))
    expect(page.locator("#editor")).to_be_empty()
    assert Item.objects.get().note.fields == f"{odd}!\x1f{untouched}"
