import subprocess
import sys
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.content.models import Item, SourceRevision
from apps.jobs.operations import claim_job, queue_job
from apps.jobs.tasks import purge
from apps.lessons.creation.drafting import start_draft
from apps.lessons.creation.stored import content_of
from apps.lessons.models import Draft, Lesson
from apps.material.files.fetching import Download, UnavailableError
from apps.memory.queries import policy_of
from mnemo import ROOT
from tests.jobs.scripts import before_report
from tests.lessons.world import POEM, PROSE, TERMS
from tests.material.test_files import pdf
from tests.worker import run_jobs

NEW = "/lessons/new/"


@pytest.mark.parametrize(
    ("text", "detected", "count"),
    [
        (POEM, "a poem of 8 lines in 2 stanzas", 8),
        (PROSE, "prose in 2 paragraphs", 6),
        (TERMS, "a list of 5 terms", 5),
    ],
)
def test_pasted_text_is_detected_and_becomes_a_lesson(wizard, text, detected, count):
    assert detected in wizard.give("text", text.replace("\n", "\r\n"), name="Mine")
    assert "Save lesson" in wizard.choose(goal="exam", minutes=3, hints="never", mix_fill_blank=5)
    assert not Item.objects.exists()

    lesson = wizard.save()

    assert (str(lesson), lesson.revision.text, lesson.deck.items.count()) == ("Mine", text, count)
    assert (lesson.goal, lesson.minutes, lesson.hints) == ("exam", 3, "never")
    assert lesson.mix == {"fill_blank": 5}
    assert policy_of(lesson.deck).scheduler_name == "adaptive"


def test_the_detected_form_can_be_changed(wizard):
    wizard.give("text", TERMS)
    wizard.choose(form="poem")

    assert wizard.draft.content.tidbits[2].definition == "ion - an atom that carries a charge"


def test_a_form_that_does_not_fit_says_so_and_can_be_changed_again(wizard):
    wizard.give("text", "It rained all day.")

    assert "No terms were found" in wizard.choose(form="list")
    assert "No definitions or key sentences were found" in wizard.choose(form="prose")


def test_a_file_is_read_named_by_its_title_and_not_kept(wizard):
    wizard.give("file", SimpleUploadedFile("hope.txt", POEM.encode("utf-16")))
    assert not wizard.draft.owner.stored_files.exists()
    wizard.choose()

    lesson = wizard.save()

    assert (str(lesson), lesson.revision.source.name) == ("Hope", "hope.txt")


def test_a_page_keeps_its_address(wizard, monkeypatch):
    def fetch(url):
        return Download(url, "text/plain", PROSE.encode())

    monkeypatch.setattr("apps.material.files.reading.fetch", fetch)
    wizard.give("url", "example.org/leaves")
    wizard.choose()

    assert wizard.save().revision.source.url == "https://example.org/leaves"


def test_a_broken_pdf_says_so(wizard):
    page = wizard.give("file", SimpleUploadedFile("paper.pdf", b"%PDF-1.7 and no more"))

    assert "PDF is broken" in page
    assert "Change the material" in page


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "text", "text": " \n"}, "Paste some text."),
        ({"kind": "text", "text": "語" * 1_000_001}, "longer than 1,000,000 characters"),
        ({"kind": "url", "url": "not an address"}, "Enter a valid URL."),
        ({"kind": "file"}, "Choose a file."),
        ({"kind": "topic", "topic": "Tides"}, "That needs an AI model"),
        ({"kind": "film"}, "Select a valid choice."),
    ],
    ids=["blank", "long", "address", "file", "topic", "kind"],
)
def test_bad_material_is_refused_at_once(learner_client, fields, message):
    assert message in learner_client.post(NEW, fields).text
    assert not Draft.objects.exists()


def test_only_the_chosen_kind_of_material_counts(learner_client):
    learner_client.post(NEW, {"kind": "text", "text": TERMS, "url": "half an addr"})

    assert Draft.objects.get().given == TERMS


def test_a_tidbit_is_edited_dropped_and_kept_in_the_preview(wizard):
    wizard.give("text", TERMS)
    wizard.choose()
    wizard.row(0, concept="Atom", definition="A tiny thing", tags="basic, matter", difficulty=4)
    wizard.row(1, dropped="yes")
    wizard.row(2, dropped="yes")
    wizard.row(2, dropped="no")
    wizard.choose(minutes=10)

    content = content_of(wizard.save())

    assert [each.concept for each in content.tidbits] == ["Atom", "ion", "isotope", "catalyst"]
    atom = content.tidbits[0]
    assert (atom.tags, atom.difficulty, atom.by_hand) == (("basic", "matter"), 4, True)
    assert content.quote(atom) == "atom - the smallest unit of an element"


def test_saving_twice_makes_one_lesson(wizard):
    wizard.give("text", POEM)
    wizard.choose()

    assert wizard.save() == wizard.save() == Lesson.objects.get()
    assert SourceRevision.objects.count() == 1


def test_a_killed_worker_ends_in_a_message_with_retry(wizard, now, time_machine):
    wizard.client.post(NEW, {"kind": "text", "text": POEM})
    assert "Waiting to start" in wizard.page()
    claim_job(job=wizard.job, process="host:1", now=now)
    assert "In progress" in wizard.client.get(reverse("library:index")).text

    time_machine.shift(timedelta(seconds=25))

    assert "What you gave is still here." in wizard.page()
    assert "Stopped" in wizard.client.get(reverse("library:index")).text
    assert "a poem of 8 lines" in wizard.press("retry")


def test_a_file_waits_in_a_cancelled_draft_for_any_length_of_time(
    wizard, now, time_machine, learner
):
    wizard.client.post(NEW, {"kind": "file", "file": SimpleUploadedFile("a.txt", POEM.encode())})
    assert "Start again" in wizard.press("cancel")

    time_machine.shift(timedelta(days=40))
    purge()
    wizard.client.force_login(learner)
    wizard.page()
    run_jobs()

    assert "a poem of 8 lines" in wizard.page()


def test_an_unreadable_file_offers_no_retry_and_goes_with_its_draft(wizard, learner):
    page = wizard.give("file", SimpleUploadedFile("a.pdf", b"%PDF-1.4 and no more"))

    assert ("Retry" in page, "Change the material" in page) == (False, True)
    wizard.client.post(wizard.url("discard_draft"))
    assert not learner.stored_files.exists()


def test_a_pdf_shows_how_many_of_its_pages_are_read(wizard):
    file = SimpleUploadedFile("a.pdf", pdf(*[[(72, 700, "The ferry left before dawn.")]] * 4))
    wizard.client.post(NEW, {"kind": "file", "file": file})
    pages = []

    with before_report(3, lambda: pages.append(wizard.page())):
        run_jobs()

    assert ("Reading 4 pages…" in pages[0], 'value="0.20"' in pages[0]) == (True, True)


def test_a_site_that_did_not_answer_offers_retry(wizard, monkeypatch):
    monkeypatch.setattr(
        "apps.material.files.reading.fetch", Mock(side_effect=UnavailableError("No."))
    )

    assert "Retry" in wizard.give("url", "https://example.com/")


def test_a_job_delivered_twice_does_not_undo_later_edits(wizard):
    wizard.give("text", TERMS)
    wizard.choose()
    wizard.row(1, dropped="yes")

    queue_job(wizard.job.pk)
    run_jobs()

    assert len(wizard.draft.dropped) == 1


def test_a_draft_discarded_while_it_waits_is_not_read(wizard):
    wizard.client.post(NEW, {"kind": "text", "text": POEM})
    wizard.client.post(wizard.url("discard_draft"))

    assert (run_jobs(), Draft.objects.count()) == (1, 0)


def test_an_eleventh_draft_is_refused_and_keeps_what_was_typed(learner_client, learner, now):
    for number in range(10):
        start_draft(owner=learner, now=now, kind="text", given=POEM, name=f"Draft {number}")

    assert "no room for another" in learner_client.get(NEW).text
    page = learner_client.post(NEW, {"kind": "text", "text": TERMS}).text

    assert "save or discard one" in page
    assert "a substance that speeds up a reaction" in page
    assert learner_client.get(reverse("library:index")).text.count("Unfinished") == 10
    assert Draft.objects.earliest("id").name == "Draft 0"


def test_the_tenth_drafts_material_can_still_be_changed(wizard, learner, now):
    for _ in range(10):
        start_draft(owner=learner, now=now, kind="text", given="?")

    wizard.post("draft_material", kind="text", text=TERMS)

    assert (Draft.objects.count(), wizard.draft.text) == (10, TERMS)


def edit_and_drop(wizard):
    wizard.give("text", TERMS)
    wizard.choose()
    wizard.row(0, concept="Atom", definition="A tiny thing", difficulty=4)
    wizard.row(2, dropped="yes")


def test_continuing_with_the_same_text_keeps_edits_and_drops(wizard):
    edit_and_drop(wizard)

    assert "A tiny thing" in wizard.post("draft_text", text=TERMS.replace("\n", "\r\n"))

    concepts = [each.concept for each in content_of(wizard.save()).tidbits]
    assert concepts == ["Atom", "molecule", "isotope", "catalyst"]


def test_a_changed_text_keeps_the_edits_and_drops_of_what_is_still_there(wizard):
    edit_and_drop(wizard)
    text = "base - it accepts protons\n" + TERMS.replace("a charge", "an electric charge")

    wizard.post("draft_text", text=text + "\nsalt - a mistake")
    wizard.post("draft_text", text=text)
    wizard.choose()

    content = content_of(wizard.save())
    concepts = [each.concept for each in content.tidbits]
    assert concepts == ["base", "Atom", "molecule", "isotope", "catalyst"]
    assert content.quote(content.tidbits[1]) == "atom - the smallest unit of an element"


def test_a_changed_text_is_still_read_as_the_form_that_was_chosen(wizard):
    wizard.give("text", TERMS)
    wizard.choose(form="poem")

    wizard.post("draft_text", text=TERMS + ".")

    assert wizard.draft.form == "poem"


WEB_PROCESS = """
import sys
import mnemo.wsgi
from django.template import engines
from django.urls import get_resolver
from apps.llm.jobs import listed_jobs

get_resolver().url_patterns, engines.all(), listed_jobs()
print(*sys.modules)
"""


def test_the_web_process_loads_no_reader():
    printed = subprocess.check_output([sys.executable, "-c", WEB_PROCESS], cwd=ROOT, text=True)

    wanted = "apps.lessons.creation.drafting"
    assert {wanted, "trafilatura", "pypdfium2", "rjieba"} & set(printed.split()) == {wanted}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "A stoma is a pore in a leaf that lets in carbon dioxide. Chlorophyll is green.",
            "A stoma is a pore in a leaf that lets in carbon dioxide…",
        ),
        ("葉" * 80, "葉" * 59 + "…"),
    ],
)
def test_a_text_with_no_title_is_named_by_its_opening_words(wizard, text, name):
    wizard.give("text", text)
    assert wizard.draft.name == name
