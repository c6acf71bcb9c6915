"""Downloads come from a server of the test's own, laid out as Tatoeba's and WikDict's are."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.defaultfilters import filesizeformat
from django.test import Client
from django.urls import reverse

from apps.jobs.models import Job, StoredFile
from apps.jobs.operations import cancel_job, retry_job
from apps.jobs.work import Work
from apps.lexicon.models import Pack, PackSettings, Word
from tests.admin_console.conftest import console, console_on  # noqa: F401
from tests.lexicon import files
from tests.lexicon.files import meanings, sentences
from tests.tracks.factories import make_track
from tests.worker import run_jobs


class Source(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        output.write(source.read(10 if self.server.cuts_short else -1))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def sources(tmp_path, settings):
    for folder in ("sqlite/2", "spa", "eng"):
        (tmp_path / folder).mkdir(parents=True)
    files.wikdict(tmp_path / "sqlite/2")
    for path in files.tatoeba(tmp_path):
        path.rename(tmp_path / path.name[:3] / path.name)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Source, directory=tmp_path)) as server:
        server.cuts_short = False
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.TATOEBA_URL = settings.WIKDICT_URL = f"http://127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()
    cache.clear()


@pytest.fixture
def track(learner):
    cache.clear()
    return make_track(learner, language="es")


def page(client, name, track, **query):
    return " ".join(client.get(reverse(f"tracks:{name}", args=[track.uuid]), query).text.split(" "))


def download(client, track):
    return client.post(reverse("tracks:download_pack", args=[track.uuid]), follow=True).text


def test_a_pack_is_offered_with_its_size_and_fetched_once(
    learner_client, other_learner, track, sources, tmp_path
):
    size = sum(path.stat().st_size for path in tmp_path.rglob("*.*"))
    assert "dictionary/offer/" in learner_client.get(track.get_absolute_url()).text
    assert f"Download {filesizeformat(size)}" in page(learner_client, "pack_offer", track)
    download(learner_client, track)
    other, others_track = Client(), make_track(other_learner, language="es")
    other.force_login(other_learner)
    download(other, others_track)
    assert "Someone else is adding them" in page(other, "pack_offer", others_track)
    assert Job.objects.count() == 1

    run_jobs()
    entry = page(other, "dictionary", others_track, q="casas")
    for shown in ("La casa es grande.", "The house is big.", "<bdi>ana</bdi>", "CC BY 2.0 FR"):
        assert shown in entry
    assert (meanings("perros"), "dictionary/offer/" in entry) == (["dog"], False)


def test_a_source_without_the_language_is_left_out(learner_client, track, sources, tmp_path):
    (tmp_path / "spa" / "spa-eng_links.tsv.bz2").unlink()
    offer = page(learner_client, "pack_offer", track)
    assert ("WikDict" in offer, "Tatoeba" in offer) == (True, False)
    greek = make_track(track.owner)
    assert "none to download for Greek with English" in page(learner_client, "pack_offer", greek)


def test_a_failed_download_leaves_nothing_and_can_be_retried(learner_client, track, sources, now):
    sources.cuts_short = True
    download(learner_client, track)
    run_jobs()
    assert "did not send all of its file" in page(learner_client, "pack_offer", track)
    assert not Pack.objects.exists()
    sources.cuts_short = False
    retry_job(job=Job.objects.get(), now=now)
    run_jobs()
    assert len(sentences()) == 2


def test_a_cancelled_download_leaves_nothing(learner_client, track, sources, now, monkeypatch):
    progress = Work.progress

    def cancel_while_saving(work, step, done):
        if step == "Saving":
            cancel_job(job=Job.objects.get(), now=now)
        progress(work, step, done)

    monkeypatch.setattr(Work, "progress", cancel_while_saving)
    download(learner_client, track)
    run_jobs()
    assert (Job.objects.get().status, Pack.objects.count(), Word.objects.count()) == (
        *("cancelled", 0, 0),
    )


def test_the_operator_turns_downloads_off(console, track, sources):  # noqa: F811
    console.post(reverse("admin_console:pack_settings"), {"max_megabytes": 50})
    assert PackSettings.objects.values_list("max_megabytes", "allows_downloads").get() == (
        50,
        False,
    )
    assert "Download" not in page(console, "pack_offer", track)
    assert "turned off downloads" in download(console, track)
    assert not Job.objects.exists()


def test_the_operator_adds_files_and_removes_the_pack(console, track, tmp_path):  # noqa: F811
    url = reverse("admin_console:packs")
    paths = files.pairs(tmp_path), files.stardict(tmp_path, {"perro": "<b>dog</b>"})
    uploads = [SimpleUploadedFile(path.name, path.read_bytes()) for path in paths]
    console.post(url, {"language": "es", "into": "en", "uploads": uploads})
    run_jobs()
    assert "8 sentences" in console.get(url).text
    assert "&lt;b&gt;dog&lt;/b&gt;" in page(console, "dictionary", track, q="perro")
    assert not StoredFile.objects.exists()

    remove = reverse("admin_console:remove_pack", args=[Pack.objects.get().uuid])
    console.post(remove)
    assert console.post(remove).status_code == 302
    assert "dictionary/offer/" in page(console, "dictionary", track, q="perro")
    run_jobs()
    assert (Pack.objects.count(), Word.objects.count()) == (0, 0)
