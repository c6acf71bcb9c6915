"""What keeps a whole run short: its order, what PostgreSQL repeats, and costs that test nothing."""

import gc

import pytest

# Begun last, one of these would keep a worker busy long after the others had finished.
SLOWEST = (
    "tests/browser/test_accessibility.py",
    "tests/inputs/",
    "tests/faults/",
    "tests/serve/",
    "tests/browser/",
    "tests/test_",
)


# Elsewhere a test's cases vary a rule and make the same queries, so PostgreSQL repeats the first.
REPEATED_IN_FULL = ("tests/faults/", "tests/inputs/", "tests/search/", "tests/test_")

_repeated = set()


def pytest_configure(config):
    for marker in (
        "any_database: may fare differently on PostgreSQL, and so is repeated there",
        "one_database: uses a database, but is about something else and too slow to repeat",
    ):
        config.addinivalue_line("markers", marker)


def pytest_itemcollected(item):
    fixtures = set(item.fixturenames)
    in_process = {"db", "transactional_db"} & fixtures or item.get_closest_marker("django_db")
    if in_process and "browser" not in fixtures and not item.get_closest_marker("one_database"):
        test = item.nodeid.partition("[")[0]
        if test not in _repeated or item.nodeid.startswith(REPEATED_IN_FULL):
            _repeated.add(test)
            item.add_marker("any_database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in SLOWEST])


def pytest_collection_finish():
    """By default, a tenth of the run goes on searching imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _no_certificates(tmp_path_factory):
    """Each HTTP client would parse the machine's certificates, and tests call no one over TLS."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SSL_CERT_FILE", raising=False)
        patch.setenv("SSL_CERT_DIR", str(tmp_path_factory.mktemp("certificates")))
        yield
