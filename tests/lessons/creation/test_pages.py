import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.content.models import Citation, Item, SourceRevision, SourceSpan
from apps.lessons.creation.passages import highlighted, sentences
from apps.lessons.creation.stored import content_of
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson

NEW_TIDBIT = {"concept": "pore", "definition": "A pore lets gas in.", "difficulty": 2}


def url(name, row):
    return reverse(name if ":" in name else f"lessons:{name}", args=[row.uuid])


@pytest.mark.parametrize("page", ["board:today", "library:index"])
def test_lessons_are_cards_with_progress_and_a_start_button(learner_client, learner, page):
    lesson = make_lesson(learner)

    text = learner_client.get(reverse(page)).text

    assert "0 of 8 mastered" in text
    assert url("start", lesson.deck) in text
    assert "Create a lesson plan" in text


@pytest.mark.parametrize("name", ["library:index", "lessons:lesson"])
def test_more_lessons_and_tidbits_cost_no_more_queries(learner_client, learner, name):
    counts = []
    for text in (TERMS, POEM):
        deck = make_lesson(learner, text).deck
        address = url(name, deck) if name == "lessons:lesson" else reverse(name)
        learner_client.get(address)  # A poem's text is read once, and then remembered.
        with CaptureQueriesContext(connection) as queries:
            learner_client.get(address)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_search_finds_tidbits_and_source_text(learner_client, learner):
    make_lesson(learner)

    def search(words):
        return learner_client.get(reverse("library:items"), {"q": words}).text

    assert url("tidbit", Item.objects.get(front="feathers")) in search("FEATHERS hope")
    assert "The text of <bdi>Hope" in search("dickinson")
    assert "Nothing matches" not in search("dickinson")
    assert "Nothing matches" in search("whitman")


def test_show_source_opens_a_long_text_at_the_highlighted_passage(learner_client, learner):
    make_lesson(learner, "".join(f"term {n} - {'so long ' * 30}{n}\n" for n in range(200)))

    page = learner_client.get(url("passage", Item.objects.get(front="term 199"))).text

    assert '<mark tabindex="-1">term 199 - so long' in page
    assert "Page 3 of 3" in page


def test_a_selected_passage_is_cited_where_it_was_selected(learner_client, learner):
    lesson = make_lesson(learner, PROSE)
    start = PROSE.rindex("stoma")
    address = f"{url('add_tidbit', lesson.deck)}?start={start}&end={start + 5}"

    learner_client.post(address, NEW_TIDBIT | {"passage": "stoma"})

    tidbit = content_of(lesson).tidbits[5]
    assert (tidbit.concept, tidbit.spans, tidbit.by_hand) == ("pore", ((start, start + 5),), True)


def test_a_typed_passage_must_be_in_the_text(learner_client, learner):
    address = url("add_tidbit", make_lesson(learner, PROSE).deck)

    refused = learner_client.post(address, NEW_TIDBIT | {"passage": "a hole in the leaf"})
    learner_client.post(address, NEW_TIDBIT | {"passage": "a pore in\nthe leaf"})

    assert "not in the lesson’s text" in refused.text
    citation = Citation.objects.with_excerpts().get(item__front="pore")
    assert citation.excerpt == "a pore in the leaf"


def test_a_poems_line_cannot_be_edited_away_from_its_passage(learner_client, learner):
    make_lesson(learner)
    item = Item.objects.get(front="feathers")
    fields = {"definition": "Other words", "notes": "Hope is a bird.", "difficulty": 2}

    refused = learner_client.post(url("tidbit", item), fields | {"concept": "wings"})
    learner_client.post(url("tidbit", item), fields | {"concept": "Hope"})

    assert "Choose a word of the line" in refused.text
    item.refresh_from_db()
    assert (item.front, item.back) == ("Hope", "Hope is the thing with feathers")
    assert item.notes == "Hope is a bird."


def test_the_library_leads_to_the_lesson_and_changes_none_of_it(learner_client, learner):
    deck = make_lesson(learner).deck
    item = Item.objects.get(front="feathers")

    assert learner_client.get(url("library:deck", deck)).url == url("lesson", deck)
    assert url("passage", item) in learner_client.get(url("library:item", item)).text
    assert learner_client.post(url("library:item", item), {"back": "x"}).status_code == 404


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda: SourceRevision.objects.update(text=POEM.lower()), "does not match its hash"),
        (lambda: SourceSpan.objects.update(end=9999), "a citation does not resolve"),
        (lambda: Citation.objects.first().delete(), "cites nothing in its lesson's text"),
        (lambda: Item.objects.update(back="Other words"), "not the line that it cites"),
    ],
)
def test_verify_passes_until_evidence_is_tampered_with(learner, capsys, tamper, message):
    make_lesson(learner)
    call_command("verify")
    tamper()

    with pytest.raises(CommandError):
        call_command("verify")

    assert message in capsys.readouterr().out


@given(
    st.text("A b.\n😀。", min_size=1), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)))
)
def test_highlighting_and_picking_lose_no_character(text, spans):
    page, spans = (0, len(text)), [span for span in spans if span[1] <= len(text)]
    parts = highlighted(text, spans, page)

    assert "".join(part.text for part in parts) == text
    assert "".join(part.text for part in sentences(text, page, by_line=False)) == text
    marked = {at for part in parts if part.marked for at in range(part.start, part.end)}
    assert marked == {at for span in spans for at in range(*span)}
