import json
from pathlib import Path

from apps.portability.account.document import Checksum, canonical
from tests.portability.account.files import restore
from tests.upgrading import report_of

VERSION_1 = Path(__file__).parents[1] / "portability/account/formats/1.account.json"


def test_released_cards_are_drawn_again_and_edits_stay(tmp_path):
    found = report_of("tests.notes.upgrade", tmp_path)
    water, code, edited, bold, gaps = found["items"]
    assert "<mn>2</mn></msub>" in water[1]["forward"]["answer_html"]
    assert water[1]["forward"]["accepted"] == ["H2O"]
    assert (code[0], edited, bold[0]) == ("if a:\n  b", ["my own words", {}], "x")
    assert 'class="indented"' in code[1]["forward"]["answer_html"]
    assert [face["answer"] for face in gaps[1].values()] == ["x^{2}", "gone"]
    assert (found["searchable"], found["unedited"]) == (True, [True] * 5)


def test_the_cards_of_a_released_account_file_are_drawn_again(learner):
    document = json.loads(VERSION_1.read_bytes())
    document["tables"]["portability.ankinote"][0]["fields"] += r" \(\ce{H2O}\)"
    checksum = Checksum({key: document[key] for key in document.keys() - {"tables", "checksum"}})
    for table, rows in document["tables"].items():
        for row in rows:
            checksum.add(table, canonical(row).encode())
    restore(learner, json.dumps(document | {"checksum": checksum.hexdigest()}).encode())
    face = learner.items.get(note__isnull=False).faces["forward"]
    assert "<mn>2</mn></msub>" in face["answer_html"]
    assert 'src="/media/' in face["prompt_html"]
