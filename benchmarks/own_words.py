"""How far the marking of an answer in other words agrees with people's labels."""

import json
from collections import Counter
from collections.abc import Iterator

from apps.lessons.exercises.config import Config
from apps.lessons.exercises.own_words import mark_paraphrase
from apps.practice.models import Verdict
from mnemo import ROOT

FOLDER = ROOT.parent / "shared" / "data" / "judge"


def own_words() -> Iterator[str]:
    if not FOLDER.is_dir():
        yield "Skipped the short answers: ../shared/data is absent."
        return
    marked, threshold = Counter[tuple[bool, Verdict]](), Config().threshold
    for file in sorted(FOLDER.glob("short-answers-*.jsonl")):
        for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            answers, question = [case["reference"]], case["question"]
            mark = mark_paraphrase(case["answer"], answers, threshold, "en", question)
            marked[case["label"] == "correct", mark.verdict] += 1
    yield "| Labelled | Marked correct | Left to the learner | Marked wrong |"
    yield "|---|--:|--:|--:|"
    for is_right, label in ((True, "Right"), (False, "Wrong")):
        counts = (marked[is_right, v] for v in (Verdict.CORRECT, Verdict.UNGRADED, Verdict.WRONG))
        yield f"| {label} | {' | '.join(map(str, counts))} |"
