import gzip
import json
from base64 import b64encode
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.portability.account.restoring import parsing
from apps.portability.account.versions import current_version
from apps.portability.outcomes import UnusableFileError
from tests.portability.account.accounts import everything
from tests.portability.account.files import export, resealed, restore

SAMPLE = (Path(__file__).parent / "formats" / f"{current_version()}.account.json").read_bytes()
DOCUMENT = json.loads(SAMPLE)
NOBODYS = "00000000-0000-4000-8000-000000000000"
SCRIPTED = b64encode(b"<svg><script>alert(1)</script></svg>").decode()


def edited(table, **fields):
    document = deepcopy(DOCUMENT)
    document["tables"][table][0].update(fields)
    return resealed(document)


def with_table(name, rows):
    return resealed(DOCUMENT | {"tables": DOCUMENT["tables"] | {name: rows}})


BAD_FILES = {
    "breaks off or stops being JSON at line": SAMPLE[:-500],
    "stops being JSON": SAMPLE + b"{}",
    "do not match its checksum": SAMPLE.replace(b"Long history", b"Long mystery"),
    "stops being JSON at line 4\\.": SAMPLE.replace(b'"exported_at":', b'"exported_at"'),
    "stops being JSON at line 3\\.": SAMPLE.replace(b'"version": ', b'"version": ' + b"9" * 5000),
    "not laid out as": resealed(DOCUMENT | {"tables": {"content.deck": {}}}),
    "nested over 200 deep": edited("content.deck", name=json.loads("[" * 200 + "]" * 200)),
    "not UTF-8": SAMPLE.replace(b"Long history", b"\xff"),
    "cannot be unpacked": gzip.compress(SAMPLE)[:-20],
    "needs a newer Mnemo": resealed(DOCUMENT | {"version": 99}),
    "“version” is missing or wrong": resealed(DOCUMENT | {"version": 0}),
    "'is_staff' does not belong": edited("accounts.learner", is_staff=True),
    "'password' does not belong": edited("accounts.learner", password="x"),
    "'owner' does not belong": edited("content.deck", owner=1),
    "'id' does not belong": edited("content.deck", id=1),
    "no table 'accounts.learner_groups'": with_table("accounts.learner_groups", [{}]),
    "no table 'admin_console.action'": with_table("admin_console.action", [{}]),
    "must hold one learner": with_table("accounts.learner", []),
    "does not know its time zone": edited("accounts.learner", time_zone="Mars/Olympus"),
    "row 1 of content.deck, 'name' is not valid": edited("content.deck", name="x" * 201),
    "cannot be stored": edited("content.deck", name="\x00"),
    "'url' is not valid": edited("content.source", url="javascript:alert(1)"),
    "not a picture, sound or film": edited("content.media", content_type="text/html"),
    "has a script": edited("content.media", content_type="image/svg+xml", data=SCRIPTED),
    "no scheduler has this name": edited("memory.policy", options={"boxes": 10**12}),
    "the item of row 1 of memory.card is not in the file": edited("memory.card", item=NOBODYS),
    "does not add up": edited("memory.card", sequence=77),
    "the same row twice": with_table("content.deck", DOCUMENT["tables"]["content.deck"] * 2),
    "contradict each other": edited("lessons.tidbit", difficulty=9),
    "lies outside its text": edited("content.sourcerevision", text="x"),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_explained_and_changes_nothing(learner_client, learner, message):
    learner_client.get("/")
    before = everything()
    with pytest.raises(UnusableFileError, match=message):
        restore(learner, BAD_FILES[message])
    assert everything() == before


def test_a_file_past_the_limit_is_refused(learner, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_FILE_MEGABYTES", 1)
    with pytest.raises(UnusableFileError, match="over 1 MB"):
        restore(learner, gzip.compress(SAMPLE + b" " * 2**21))


def test_a_row_past_the_limit_is_refused(learner, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_ROW_MEGABYTES", 1)
    with pytest.raises(UnusableFileError, match="or a row is over 1 MB"):
        restore(learner, edited("content.sourcerevision", text="x" * 2**22))


def test_the_line_of_a_fault_is_found_far_into_a_file(learner, monkeypatch):
    monkeypatch.setattr(parsing, "CHUNK_BYTES", 1000)
    lines = SAMPLE.split(b"\n")
    lines[99] = b"?" + lines[99]
    with pytest.raises(UnusableFileError, match=r"stops being JSON at line 100\."):
        restore(learner, gzip.compress(b"\n".join(lines)))


def test_html_goes_through_the_allow_list(learner):
    html = '<b onclick="x()">hi</b><script>x()</script><img src="https://example.com/a.png">'
    face = {"prompt": "hi", "answer": "", "prompt_html": html, "answer_html": ""}
    restore(learner, edited("content.item", faces={"forward": face}))
    assert learner.items.order_by("id")[0].faces["forward"]["prompt_html"] == "<b>hi</b><img>"


def test_a_card_that_disagrees_with_its_log_follows_the_log(learner):
    report = restore(learner, edited("memory.card", due_day=1, box=4))
    assert report.notices[1] == "Cards whose schedule was worked out again from history: 1."
    call_command("verify")


def test_a_strangers_row_can_be_neither_linked_nor_mentioned(full, other_learner):
    theirs = full.items.first().uuid
    with pytest.raises(UnusableFileError, match="is not in the file"):
        restore(other_learner, edited("memory.card", item=str(theirs)))
    restore(
        other_learner,
        edited("practice.session", reference=str(theirs), options={"x": theirs.hex.upper()}),
    )
    assert theirs.hex not in export(other_learner).decode().replace("-", "").lower()


def restores_soundly_or_is_refused(learner, data):
    with transaction.atomic():
        try:
            restore(learner, data)
        except UnusableFileError as error:
            message = str(error)
            assert "account file" in message
            assert not learner.items.exists()
        else:
            call_command("verify")
        transaction.set_rollback(True)


SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text(max_size=5),
    st.sampled_from([NOBODYS, "0001-01-01T00:00:00+14:00", "9999-12-31", "import", 2**63, -1]),
)
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=3), SCALARS)
quick = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])


@quick
@given(start=st.integers(0, len(SAMPLE)), length=st.integers(0, 300), junk=st.binary(max_size=4))
def test_any_damage_gives_a_result_or_a_clear_error(learner, start, length, junk):
    restores_soundly_or_is_refused(learner, SAMPLE[:start] + junk + SAMPLE[start + length :])


@quick
@given(random=st.randoms(use_true_random=False), value=VALUES)
def test_any_edit_gives_a_result_or_a_clear_error(learner, random, value):
    document = deepcopy(DOCUMENT)
    holder = random.choice(random.choice(list(document["tables"].values())))
    key = random.choice(list(holder))
    while isinstance(holder[key], dict) and holder[key] and random.random() < 0.8:
        holder = holder[key]
        key = random.choice(list(holder))
    holder[key] = value
    restores_soundly_or_is_refused(learner, resealed(document))
