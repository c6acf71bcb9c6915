import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.outline import outline_of
from apps.material.files.reading import read_file
from apps.material.spans import one_line


def run_outline(*arguments):
    output = StringIO()
    call_command("outline", *map(str, arguments), stdout=output)
    return json.loads(output.getvalue())


@pytest.fixture
def entries(shared_data):
    folder = shared_data / "texts"
    manifest = json.loads((folder / "MANIFEST.json").read_text(encoding="utf-8"))
    truths = {folder / entry["file"]: entry["truth"] for entry in manifest}
    return {path: truth for path, truth in truths.items() if truth["kind"] != "no_text"}


def test_the_command_agrees_with_the_manifest(entries):
    for path, truth in entries.items():
        report = run_outline(path)
        text = one_line(report["text"])
        found = report | {
            "lines_per_stanza": [len(stanza) for stanza in report["stanzas"]],
            "pairs": len(report["pairs"]),
            "must_contain": [each for each in truth.get("must_contain", []) if each in text],
            "must_not_contain": [e for e in truth.get("must_not_contain", []) if e not in text],
        }
        assert {key: found[key] for key in truth} == truth, path.name


def test_every_key_point_of_a_real_text_cites_its_own_words(entries):
    for path, truth in entries.items():
        if truth["kind"] == "prose":
            outline = outline_of(read_file(path.read_bytes(), path.name))
            points = key_points(outline)
            assert len(points) >= 5, path.name
            for point in points:
                assert one_line(outline.text[point.span.start : point.span.end]) == point.definition


def test_a_scanned_pdf_says_so(shared_data):
    with pytest.raises(CommandError, match="This PDF is scanned"):
        run_outline(shared_data / "texts" / "pdf-scanned-no-text.pdf")


def test_the_command_prints_its_documented_keys(tmp_path):
    (tmp_path / "pets.txt").write_text("perro - dog\ngato - cat\n")
    assert run_outline(tmp_path / "pets.txt") == {
        "kind": "list",
        "title": None,
        "author": None,
        "stanzas": [],
        "pairs": [["perro", "dog"], ["gato", "cat"]],
        "sentences": [],
        "concepts": [
            {"concept": "perro", "definition": "dog"},
            {"concept": "gato", "definition": "cat"},
        ],
        "text": "perro - dog\ngato - cat",
    }
    assert run_outline(tmp_path / "pets.txt", "--kind", "poem")["kind"] == "poem"


def test_a_missing_file_is_one_plain_sentence(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*: No such file or directory\."):
        run_outline(tmp_path / "absent.txt")
