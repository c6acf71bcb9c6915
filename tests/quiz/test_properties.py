"""Whatever is sent, the outcome is a result or a clear error."""

import json
from io import BytesIO

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.memory.models import Card
from apps.memory.verification import differences
from apps.portability.deck_json.reading import read_deck
from apps.portability.outcomes import UnusableFileError
from apps.quiz.commands import COMMANDS
from apps.quiz.parsing import find_command, nearest_command

WORDS = ["=", "|", "en", "de", "reverse", "1", "²", "٣", "apple", "Apfel", "German", '"', "\0"]
arguments = st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=4).map(" ".join)
messages = arguments | st.builds(
    "{}{} {}".format,
    st.sampled_from(["", "/", "!"]),
    st.sampled_from([command.name for command in COMMANDS]),
    st.just("") | arguments,
)

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)
dates = st.dates().map(str) | st.datetimes().map("{}Z".format) | st.integers()
days = st.integers(739_000, 740_000)


@st.composite
def objects(draw, required, **optional):
    """A sound object, now and then with junk for one of its values."""
    sound = draw(st.fixed_dictionaries(required, optional=optional))
    if draw(st.integers(0, 3)) < 3:
        return sound
    return sound | {draw(st.sampled_from([*required, *optional])): draw(junk)}


STATES = {
    "fibonacci": {"level": st.integers(-1, 8), "due": days},
    "leitner": {"box": st.integers(0, 11), "due": days, "reviewed": days, "entered": days},
    "fsrs": {"stability": st.floats(0), "difficulty": st.floats(0), "due": days, "reviewed": days},
}
progress = st.one_of(
    objects(
        {"scheduler": st.just(name), "state": objects(state)},
        suspended=st.booleans(),
        changedAt=dates,
    )
    for name, state in STATES.items()
)
entries = objects(
    {"source": st.sampled_from(WORDS), "target": st.sampled_from(WORDS)},
    uuid=st.uuids().map(str),
    acceptedAnswers=st.lists(arguments, max_size=2),
    sourceLevel=st.integers(0, 8),
    targetNextReview=dates,
    errorCount=st.integers(0, 9),
    progress=st.dictionaries(st.sampled_from(["forward", "reverse"]), progress),
)
decks = objects(
    {"entries": st.lists(entries, min_size=1, max_size=3)},
    name=arguments,
    version=st.just(1),
    mainLanguage=st.sampled_from(["en", "German", "pt_BR"]),
    scheduler=st.sampled_from(list(STATES)),
).map(json.dumps)

with_database = settings(max_examples=40, suppress_health_check=list(HealthCheck))


@given(messages)
def test_a_message_is_a_command_or_has_a_nearest_one(text):
    command, argument = find_command(text) or (nearest_command(text), "")
    assert command in COMMANDS
    assert argument in text


@settings(max_examples=200, suppress_health_check=[HealthCheck.too_slow])
@given(st.binary() | junk.map(json.dumps).map(str.encode) | decks.map(str.encode))
def test_a_file_is_read_in_full_or_refused_in_a_sentence(data):
    try:
        file = read_deck(BytesIO(data))
    except UnusableFileError as error:
        reasons = [str(error)]
    else:
        assert len(file.entries) + len(file.skipped) == len(json.loads(data)["entries"])
        reasons = [skipped.reason for skipped in file.skipped]
    assert all(reason[0].isupper() and reason.endswith(".") for reason in reasons)


@pytest.fixture
def converse(say, german):
    def converse(*texts):
        with transaction.atomic():
            assert all(say(text) for text in texts)
            assert list(differences(Card.objects.all())) == []
            transaction.set_rollback(True)

    return converse


@with_database
@given(texts=st.lists(messages, min_size=3, max_size=8))
def test_any_conversation_gets_replies_and_leaves_the_log_true(converse, texts):
    converse("study quiz", *texts)


@with_database
@given(deck=decks)
def test_whatever_was_imported_can_be_studied(converse, deck):
    converse(f"study import {deck}", "study quiz", "x", "I was right", "study stats", "study due")
