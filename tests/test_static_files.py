import errno
import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles.finders import get_finder
from django.templatetags.static import static
from django.urls import reverse

from apps.board.offline.shell import shell
from mnemo import ROOT, static_files

LINKED = re.compile(r'(?:href|src)="(/static/[^"#]+)')
IMPORTED = re.compile(r'^(?:@?import|\} from)\b[^"]*"([^"]+)"', re.MULTILINE)
FOR_GOOD = "max-age=315360000, public, immutable"


@pytest.fixture(autouse=True)
def _as_in_production(settings):
    settings.WHITENOISE_AUTOREFRESH = False


@pytest.fixture
def sources(settings, tmp_path):
    """A project of two stylesheets, which has not been started yet."""
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "all.css").write_text(
        '/* One. */\n@import url("part.css");\n/* Two\n */\nb { top: 0 }\n'
    )
    (folder / "part.css").write_text("a { top: 0 }")
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [folder]
    settings.STATIC_ROOT = tmp_path / "static"
    get_finder.cache_clear()
    restart()
    yield folder
    restart()


def restart():
    static_files.prefix.cache_clear()


@pytest.mark.parametrize("page", ["board:offline_today", "board:offline_player", "admin:login"])
def test_all_that_a_page_loads_or_imports_is_cached_for_good(client, db, page):
    linked = LINKED.findall(client.get(reverse(page)).text)
    paths = [path for path in linked if "manifest" not in path]
    for path in paths:
        response = client.get(path)
        assert response["Cache-Control"] == FOR_GOOD, path
        imported = IMPORTED.findall(response.getvalue().decode(errors="replace"))
        paths += {urljoin(path, each) for each in imported} - set(paths)
    assert len(paths) > 5
    assert "admin" in page or set(paths) <= set(shell().files)


def test_a_script_is_compressed_as_far_as_the_browser_allows(client):
    source = (ROOT / "static/js/page.js").read_bytes()
    plain, zipped, smallest = (
        client.get(static("js/page.js"), headers={"Accept-Encoding": accepted})
        for accepted in ("", "gzip, deflate", "gzip, deflate, br")
    )
    assert plain.getvalue() == gzip.decompress(zipped.getvalue()) == source
    assert smallest["Content-Encoding"] == "br"


def test_the_manifest_and_every_plain_address_stay_where_they_were(client):
    assert static("manifest.webmanifest") == "/static/manifest.webmanifest"
    for path in ("/static/manifest.webmanifest", "/static/css/mnemo.css"):
        assert client.get(path)["Cache-Control"] == "max-age=60, public"


def test_a_stylesheet_comes_with_its_imports_in_their_place_and_no_comments(sources, client):
    assert client.get(static("all.css")).getvalue() == b"a { top: 0 }\nb { top: 0 }\n"


def test_a_change_moves_the_address_and_only_the_version_before_is_kept(sources, client):
    addresses = []
    for text in ("first", "first", "second", "third"):
        (sources / "part.css").write_text(text)
        restart()
        addresses.append(static("all.css"))
    first, again, second, third = addresses
    assert first == again
    assert client.get(first).status_code == 404
    assert [client.get(path).getvalue().split()[0] for path in (second, third)] == [
        b"second",
        b"third",
    ]


def test_nothing_but_an_old_version_is_ever_deleted(sources, settings):
    for name in ("css", "js", "images"):
        (settings.STATIC_ROOT / name).mkdir(parents=True)
    static("all.css")
    assert {"css", "js", "images"} < {each.name for each in settings.STATIC_ROOT.iterdir()}


def test_on_a_full_disk_the_sources_are_served_until_the_next_start(sources, client, monkeypatch):
    def no_room(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", no_room)
        assert static("all.css") == "/static/all.css"
    assert client.get("/static/all.css").getvalue().startswith(b"/* One. */")
    restart()
    assert re.fullmatch(r"/static/[0-9a-f]{12}/all\.css", static("all.css"))


def test_a_developers_server_has_the_sources_as_they_are_edited(sources, settings):
    settings.DEBUG = True
    assert static("all.css") == "/static/all.css"


def test_the_card_players_styles_are_a_part_of_the_whole_in_the_same_order():
    part, whole = (
        static_files.IMPORT_OF_SIBLING.findall((ROOT / "static/css" / name).read_bytes())
        for name in ("card-player.css", "mnemo.css")
    )
    assert part == [name for name in whole if name in part]
    assert b"editor.css" in set(whole) - set(part)
