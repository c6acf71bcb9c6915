import pytest

from apps.material.files.fetching import fetch
from apps.material.files.reading import read_url
from apps.material.files.values import UnreadableError
from tests.material.site import PUBLIC

pytestmark = pytest.mark.usefixtures("site")


def test_the_address_that_was_checked_is_the_one_dialled(site):
    assert read_url(" http://site.test/to// ").title == "Ferries"
    assert (site.dialled, site.hosts) == ([PUBLIC, PUBLIC], ["site.test", "site.test"])


@pytest.mark.parametrize(
    "addresses",
    [
        ["127.0.0.1"],
        ["10.0.0.1"],
        ["100.64.0.1"],
        ["::1"],
        ["::ffff:10.0.0.1"],
        [PUBLIC, "fd00::1"],
    ],
)
def test_a_name_with_a_private_address_is_never_dialled(site, addresses):
    site.names["site.test"] = addresses
    with pytest.raises(UnreadableError, match="not on the public internet"):
        fetch("http://site.test/")
    assert site.dialled == []


@pytest.mark.parametrize("host", ["inside.test", "127.0.0.1"])
def test_a_redirect_to_a_private_address_is_not_followed(site, host):
    with pytest.raises(UnreadableError, match="not on the public internet"):
        fetch(f"http://site.test/to/http://{host}:{site.server_port}/")
    assert site.dialled == [PUBLIC]


def test_a_proxy_in_the_environment_is_not_used(site, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{site.server_port}")
    fetch("http://site.test/")
    assert site.dialled == [PUBLIC]


@pytest.mark.parametrize("url", ["http://site.test/trickle", "http://stalled.test/"])
def test_the_deadline_covers_the_whole_fetch(url):
    with pytest.raises(UnreadableError, match=r"more than 0\.3 seconds"):
        fetch(url, seconds=0.3)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("http://site.test/zipped", "larger than 1 MB"),
        ("http://site.test/loop", "redirects more than 10 times"),
        ("http://site.test/absent", "error 404"),
        ("http://site.test/cut", "broken or incomplete"),
        ("site.test", "could not be reached, or not securely"),
        ("http://unknown.test/", "No site was found"),
        ("http://site.test/to/ftp://site.test/", "not a web address"),
        ("ftp://site.test/", "not a web address"),
        ("http://site.test:99999/", "not a web address"),
        ("", "not a web address"),
    ],
)
def test_a_failed_fetch_says_why(url, message):
    with pytest.raises(UnreadableError, match=message):
        fetch(url, max_bytes=1_000_000)
