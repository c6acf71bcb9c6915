import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

GOOD_LINE = b'{"expected": "cat", "typed": "cat"}\n'


def grade(path):
    output = StringIO()
    call_command("grade", str(path), stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_prints_a_verdict_for_each_case_in_order(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text(
        '\ufeff{"expected": "papá", "typed": "papa", "other_answers": ["papa"]}\r\n\r\n'
        '{"intended": "receive", "typed": "recieve"}\r\n'
        '{"expected": "seven", "accepted": [7], "typed": "7", "language": null}',
        encoding="utf-8",
    )
    assert grade(path) == [
        {"verdict": "wrong", "reason": "that is the answer to another card"},
        {"verdict": "close", "reason": "spelling slip"},
        {"verdict": "correct", "reason": "matches the answer"},
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"cat,cat", "Line 2 is not a JSON object."),
        (b"[]", "Line 2 is not a JSON object."),
        (b'{"typed": "cat"}', 'Line 2 has no "expected".'),
        (b'{"typed": "a", "expected": "a", "accepted": "b"}', 'Line 2 has a bad "accepted"'),
        (b'{"expected": "a", "typed": "' + b"a" * 2001 + b'"}', "at most 2000 characters"),
        (b"\xe9", "Line 2 is not UTF-8 text"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    path = tmp_path / "cases.jsonl"
    path.write_bytes(GOOD_LINE + line)
    with pytest.raises(CommandError, match=message):
        grade(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent: No such file"):
        grade(tmp_path / "absent")


@pytest.mark.parametrize("name", ["answers/cases.jsonl", "faults/answers.jsonl"])
def test_agrees_with_every_labelled_case(shared_data, name):
    path = shared_data / name
    labels = [json.loads(line)["verdict"] for line in path.read_bytes().splitlines()]
    assert [result["verdict"] for result in grade(path)] == labels


def test_most_real_misspellings_are_close(shared_data):
    results = grade(shared_data / "judge" / "misspellings-en.jsonl")
    assert Counter(result["verdict"] for result in results) == {"close": 263, "wrong": 37}
