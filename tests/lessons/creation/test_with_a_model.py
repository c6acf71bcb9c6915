import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.lessons.creation.extracts import extracts
from apps.lessons.creation.operations import ask_lesson
from apps.lessons.creation.stored import content_of
from apps.lessons.models import Statement
from tests.lessons.world import POEM, PROSE, idea, make_lesson
from tests.scripted_model import http_error
from tests.worker import run_jobs

LONG = "\n\n".join(f"Mill {number} grinds the grain of the valley." * 9 for number in range(200))


@pytest.fixture
def large_context(settings):
    settings.MODEL_CONTEXT = 128_000


def notes(request):
    lines = request.data["lines"]
    return {"notes": [{"number": n["number"], "meaning": f"On {n['text']}"} for n in lines]}


def last_paragraph(request):
    quote = request.data["text"].strip().rpartition("\n")[2]
    return {"tidbits": [idea(" ".join(quote.split()[:2]), quote)]}


def test_a_tidbit_whose_quote_is_not_in_the_source_is_refused(wizard, model):
    stoma = idea("stoma", "A stoma  is a pore in the leaf")
    xylem = idea("xylem", "Xylem is the tissue", depends_on=["Stoma", "xylem", "unheard of"])
    model.queue({"tidbits": [stoma, idea("phloem", "Phloem carries sugar."), xylem]})
    wizard.give("text", PROSE)

    assert "Mnemo refused 1 of" in wizard.choose(use_model="on")

    lesson = wizard.save()
    quotes = [content_of(lesson).quote(tidbit) for tidbit in content_of(lesson).tidbits]
    assert quotes == ["A stoma is a pore in the leaf", "Xylem is the tissue"]
    item = lesson.deck.items.get(front="xylem")
    assert (item.prerequisites.get().front, item.run.kind) == ("stoma", "lesson_tidbits")


def test_a_long_source_is_covered_to_the_end_in_pieces(wizard, model, large_context):
    model.always(last_paragraph)
    wizard.give("text", LONG)
    wizard.choose(form="prose", use_model="on")

    assert "".join(request.data["text"] for request in model.requests) == LONG
    assert len(model.requests) == len(wizard.draft.content.tidbits) == 10
    assert wizard.draft.content.tidbits[-1].concept == "Mill 199"


def test_after_an_edit_of_the_text_the_model_sees_only_the_piece_that_changed(
    wizard, model, large_context
):
    model.always(last_paragraph)
    wizard.give("text", LONG)
    wizard.choose(form="prose", use_model="on")
    wizard.row(0, concept="Mine", definition="My words", difficulty=2)
    wizard.row(1, dropped="yes")

    wizard.post("draft_text", text=LONG + "\n\nThe end of it all.")
    wizard.choose(use_model="on")

    concepts = [each.concept for each in content_of(wizard.save()).tidbits]
    assert (len(model.requests), len(concepts)) == (11, 10)
    assert (concepts[0], concepts[-1]) == ("Mine", "The end")


def test_retry_carries_on_from_the_piece_that_failed(wizard, model, large_context):
    model.queue(last_paragraph, http_error(401))
    model.always(last_paragraph)
    wizard.give("text", LONG)

    assert "part 2 of 10" in wizard.choose(form="prose", use_model="on")
    assert "10 cards" in wizard.press("retry")
    assert len(model.requests) == 11


def test_a_model_that_only_invents_quotes_can_be_done_without(wizard, model):
    model.always({"tidbits": [idea("phloem", "Phloem carries sugar.")]})
    wizard.give("text", PROSE)

    assert "an answer that Mnemo could not use" in wizard.choose(use_model="on")
    assert "6 cards" in wizard.post("skip_model")


def test_the_model_is_not_asked_unless_the_learner_wants_it(wizard, model):
    wizard.give("text", PROSE)

    assert "6 cards" in wizard.choose()
    assert model.requests == []


def test_a_poems_lines_get_notes_and_so_does_a_line_added_later(wizard, model):
    model.always(notes)
    wizard.give("text", POEM)
    wizard.choose(use_model="on")
    wizard.revise(wizard.save(), POEM.replace("the soul", "the heart") + "\nI heard it.")

    lines = content_of(wizard.save()).tidbits

    assert lines[1].notes == "On That perches in the soul,"
    assert lines[8].notes == "On I heard it."


def test_a_topic_alone_is_marked_as_having_no_source(wizard, model):
    model.queue({"language": "en", "tidbits": [idea("neap tide", "")]})
    wizard.give("topic", "Tides")
    assert "No source" in wizard.choose()

    lesson = wizard.save()

    assert (str(lesson), lesson.revision, lesson.deck.items.get().front) == (
        "Tides",
        None,
        "neap tide",
    )
    assert "No source" in wizard.page()


def test_a_voice_memo_is_transcribed_and_the_transcript_can_be_corrected(wizard, model):
    model.queue("A stoner is a pore in a leaf.")

    assert "A stoner is" in wizard.give("voice", SimpleUploadedFile("Memo.M4A", b"sound"))
    assert b'filename="memo.m4a"' in model.requests[0].body
    assert not wizard.draft.owner.stored_files.exists()
    wizard.post("draft_text", text="A stoma is a pore in a leaf.")
    wizard.choose()

    revision = wizard.save().revision
    assert (revision.text, revision.run.kind) == ("A stoma is a pore in a leaf.", "voice_memo")


def test_a_file_that_is_no_recording_is_refused(learner_client, model):
    fields = {"kind": "voice", "voice": SimpleUploadedFile("notes.pdf", b"%PDF")}

    assert "Use one of these: .flac" in learner_client.post(reverse("lessons:new"), fields).text


@pytest.fixture
def ask(learner_client, learner):
    url = reverse("lessons:ask", args=[make_lesson(learner, PROSE).deck.uuid])

    def ask(**fields):
        learner_client.post(url, fields)
        run_jobs()
        return learner_client.get(url).text

    return ask


@pytest.mark.parametrize("fields", [{"question": "Why green?"}, {"summary": ""}])
def test_an_answer_or_a_summary_cites_its_passages(ask, learner_client, model, fields):
    model.queue({"points": [{"statement": "<b>Pigment</b>", "quote": "a green pigment"}]})

    assert "&lt;b&gt;Pigment" in ask(**fields)

    page = learner_client.get(
        reverse("lessons:answer_passage", args=[Statement.objects.get().uuid])
    )
    assert ">a green pigment</mark>" in page.text


def test_an_answer_with_an_invented_quote_is_not_shown(ask, model):
    model.always({"points": [{"statement": "It is paint.", "quote": "Leaves are painted."}]})

    page = ask(question="Why green?")

    assert "Retry" in page
    assert "It is paint." not in page


def test_a_question_that_the_text_does_not_answer_says_so(ask, model):
    model.queue({"points": []})

    assert "found no answer" in ask(question="Who won the cup?")


def test_asking_with_no_model_says_that_it_needs_one(ask, learner):
    assert "needs an AI model" in ask(question="Why green?")
    assert not learner.runs.exists()


def test_of_a_long_text_the_model_sees_what_matches_or_a_spread_to_the_end():
    text = f"{LONG}\n\nOtters hold hands.\n\n{LONG}\n\nThe end."

    assert any("Otters" in part for part in extracts(text, "What does an otter hold?", tokens=2400))
    spread = extracts(text, "", tokens=100_000)
    assert (spread[0][:6], spread[-1][-8:]) == ("Mill 0", "The end.")
    assert 58_000 < len("".join(spread)) <= 60_000


@pytest.mark.parametrize("text", [LONG[:12_000], "水车把谷物磨成面粉。" * 400], ids=["en", "zh"])
def test_a_small_model_gets_a_source_in_pieces_that_it_has_room_for(wizard, model, text):
    model.always({"tidbits": []})
    wizard.give("text", text)
    wizard.choose(form="prose", use_model="on")

    assert "".join(request.data["text"] for request in model.requests) == text.strip()


def test_a_small_model_is_asked_about_the_passages_that_it_has_room_for(learner, model, now):
    model.queue({"points": [{"statement": "Hands.", "quote": "otters hold hands!"}]})
    lesson = make_lesson(learner, f"{PROSE}\n\n{LONG[:15_000]}\n\nOtters hold hands.")
    question = ask_lesson(lesson=lesson, text="What does an otter hold?", now=now)
    run_jobs()

    span = question.statements.get().span
    assert lesson.revision.text[span.start : span.end] == "Otters hold hands."
    assert question.from_extracts


def test_a_book_in_many_small_pieces_gets_fewer_tidbits_from_each(wizard, model):
    model.queue(http_error(401))
    wizard.give("text", f"{LONG}\n\n" * 3)

    assert "part 1 of 55" in wizard.choose(form="prose", use_model="on")
    assert model.requests[0].data["at_most"] == 9
