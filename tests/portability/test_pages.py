from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from django_q.models import OrmQ

from apps.jobs.models import Job, Piece, StoredFile
from apps.jobs.tasks import purge, run_job
from apps.memory.operations.binning import delete_deck
from apps.portability.models import Upload
from tests.factories import make_deck
from tests.worker import run_jobs

LARGE = "".join(
    f"Hund Nummer {number},the dog with the number {number}\n" for number in range(2500)
)


@pytest.fixture
def paste(learner_client):
    """Pastes a list, and returns the address of its preview."""
    return lambda text, query="": learner_client.post(f"/import/{query}", {"text": text}).url


def submit(client, url, page=None, **changes):
    """Sends the preview's form as a browser would."""
    form = (page or client.get(url)).context["form"]
    values = {field.name: field.value() or "" for field in form} | changes
    return client.post(url, values, follow=True)


def press(client, button):
    client.post(reverse(f"jobs:{button}", args=[Job.objects.latest("pk").uuid]))


def sides(learner):
    return list(learner.items.order_by("id").values_list("front", "back"))


def test_a_small_list_is_imported_at_once_and_its_text_dropped(learner_client, learner, paste):
    url = paste("Hund - dog\nKatze\nMaus - <b>mouse</b>")
    assert "&lt;b&gt;mouse" in learner_client.get(url).text
    assert sides(learner) == []

    report = submit(learner_client, url, start="", deck_name="Pets", front_language="de")

    assert sides(learner) == [("Hund", "dog"), ("Maus", "<b>mouse</b>")]
    assert learner.decks.values_list("name", "front_language").get() == ("Pets", "de")
    assert "It has no back." in report.text
    assert not Piece.objects.exists()


def test_choosing_another_front_swaps_the_sides_and_their_languages(learner_client, learner, paste):
    url = paste("German,English\nHund,dog")
    submit(learner_client, url, submit(learner_client, url, column_1="front"), start="")
    assert sides(learner) == [("dog", "Hund")]
    assert learner.decks.get().front_language == "en"


def test_another_separator_has_the_columns_guessed_again(learner_client, learner, paste):
    url = paste("1,a;b,c\n2,d;e,f")
    submit(learner_client, url, submit(learner_client, url, separator="semicolon"), start="")
    assert sides(learner) == [("1,a", "b,c"), ("2,d", "e,f")]


def test_the_preview_asks_about_lines_with_no_separator(learner_client, learner, paste):
    url = paste("colours\tred\nblue\nice\twater")
    assert "Is “blue” on line 2 part of the back above it?" in learner_client.get(url).text
    submit(learner_client, url, submit(learner_client, url, lone_lines="skip"), start="")
    assert sides(learner) == [("colours", "red"), ("ice", "water")]


def test_the_preview_asks_which_of_two_layouts_is_meant(learner_client, learner, paste):
    url = paste("Planets\n---\nMars - red\nVenus - hot")
    assert "This can be read in two ways." in learner_client.get(url).text
    submit(learner_client, url, submit(learner_client, url, layout="mochi"), start="")
    assert sides(learner) == [("Planets", "Mars - red\nVenus - hot")]


def test_a_layout_that_finds_nothing_is_refused_in_the_preview(learner_client, paste):
    page = submit(learner_client, paste("Hund,dog"), layout="logseq")
    assert "No Logseq cards were found in this text." in page.text


def test_a_list_can_go_into_an_existing_deck(learner_client, learner, paste):
    deck = make_deck(learner)
    report = submit(learner_client, paste("Hund,dog\nMaus,mouse", f"?deck={deck.uuid}"), start="")
    assert (deck.items.count(), report.context["report"].duplicates) == (4, 1)
    assert "“Hund” is already in the deck." in report.text


def test_the_report_pages_through_skipped_rows_and_then_duplicates(learner_client, paste):
    url = paste("Hund,dog\n" * 4 + "Katze,\n" * 99)
    pages = [submit(learner_client, url, start=""), learner_client.get(url, {"page": 2})]
    shown = [[len(page.context[name]) for name in ("skipped", "duplicates")] for page in pages]
    assert shown == [[99, 1], [0, 2]]


def test_an_unusable_file_is_refused_and_not_kept(learner_client):
    for data, message in [(b"PK\x03\x04", "not an Excel"), (b"a" * (20 * 2**20 + 1), "over 20 MB")]:
        page = learner_client.post("/import/", {"file": SimpleUploadedFile("a.xlsx", data)})
        assert message in page.text
    assert not Upload.objects.exists()


def test_a_large_list_runs_once_in_the_worker(learner_client, learner, paste):
    url = paste(LARGE)
    preview = learner_client.get(url)
    assert "<progress" in submit(learner_client, url, preview, start="").text
    submit(learner_client, url, preview, start="")

    assert run_jobs() == 1
    run_job(Job.objects.get().pk)

    assert learner.items.count() == learner_client.get(url).context["report"].items == 2500
    assert learner_client.get(Job.objects.get().get_absolute_url()).url == url


def test_a_failure_while_saving_leaves_nothing(learner_client, learner, paste, monkeypatch):
    def time_out(**arguments):
        raise SystemExit

    url = paste(LARGE)
    submit(learner_client, url, start="")
    with monkeypatch.context() as patch:
        patch.setattr("apps.memory.operations.items.give_cards", time_out)
        with pytest.raises(SystemExit):
            run_jobs()

    assert (learner.decks.count(), learner.items.count()) == (0, 0)
    assert "Retry" in learner_client.get(url).text
    press(learner_client, "retry")
    run_jobs()
    assert learner.items.count() == 2500


def test_an_import_whose_worker_died_starts_again(
    now, learner, learner_client, paste, time_machine
):
    url = paste(LARGE)
    submit(learner_client, url, start="")
    OrmQ.objects.all().delete()
    Job.objects.update(status="running")
    time_machine.shift(timedelta(seconds=30))
    learner_client.get(url)
    run_jobs()
    assert learner.items.count() == 2500


def test_a_cancelled_import_adds_nothing_and_can_go_back_to_its_preview(
    learner_client, learner, paste
):
    url = paste(LARGE)
    submit(learner_client, url, start="")
    press(learner_client, "cancel")
    run_jobs()
    assert "This was cancelled. Nothing was added." in learner_client.get(url).text
    assert not learner.items.exists()

    learner_client.post(f"{url}reopen/")
    press(learner_client, "retry")  # In a tab that was left open.
    run_jobs()
    assert not learner.items.exists()
    submit(learner_client, url, start="", deck_name="Dogs")
    run_jobs()
    assert learner.decks.get(name="Dogs").items.count() == 2500


def test_a_refusal_in_the_worker_gives_its_reason_and_no_retry(learner_client, learner, paste):
    deck = make_deck(learner)
    url = paste(LARGE, f"?deck={deck.uuid}")
    submit(learner_client, url, start="")
    delete_deck(deck=deck, now=timezone.now())
    run_jobs()
    page = learner_client.get(url).text
    assert "The deck that you chose has been deleted. Nothing was added." in page
    assert "Retry" not in page


def test_discarding_the_file_stops_its_import(learner_client, learner, paste):
    url = paste(LARGE)
    submit(learner_client, url, start="")
    learner_client.post(f"{url}cancel/")
    run_jobs()
    assert (learner.items.count(), StoredFile.objects.count()) == (0, 0)


def test_an_upload_and_a_report_are_dropped_after_a_day(now, learner_client, paste, time_machine):
    paste("Hund,dog")
    submit(learner_client, paste("Maus,mouse"), start="")
    time_machine.shift(timedelta(hours=23))
    started_late = paste(LARGE)
    time_machine.shift(timedelta(hours=23))
    submit(learner_client, started_late, start="")
    time_machine.shift(timedelta(hours=2))
    purge()
    assert [upload.file.size for upload in Upload.objects.all()] == [len(LARGE) + 3]


def test_only_the_latest_five_uploads_wait(paste):
    for number in range(7):
        paste(f"Hund,dog {number}")
    assert Upload.objects.count() == StoredFile.objects.count() == 5


def test_another_learners_upload_and_deck_are_not_found(learner_client, other_learner, paste):
    deck, url = make_deck(other_learner), paste("Maus,mouse")
    assert submit(learner_client, url, start="", deck=deck.uuid).context["form"].errors.keys() == {
        "deck"
    }
    Upload.objects.update(owner=other_learner)
    for address in (url, f"{url}reopen/", f"{url}cancel/", f"/import/?deck={deck.uuid}"):
        assert learner_client.post(address).status_code == 404
    assert learner_client.get(f"/export/{deck.uuid}.csv").status_code == 404


def test_a_deck_downloads_as_csv_that_excel_reads(learner_client, learner):
    deck = make_deck(learner, {"Tür": "=door"}, name='My "words"')
    response = learner_client.get(reverse("portability:export_deck", args=[deck.uuid, "csv"]))
    assert response["Content-Disposition"] == 'attachment; filename="my-words.csv"'
    assert (
        response.text
        == "\ufefffront,back,reading,accepted answers,notes,tags\r\nTür,'=door,,,,\r\n"
    )


def test_a_lesson_is_not_offered_as_a_deck_to_import_into(learner_client, learner):
    lesson = learner.decks.create(name="Hope", kind="lesson")
    assert learner_client.get(f"/import/?deck={lesson.uuid}").status_code == 404
