"""The requests that the card player makes, over any connection."""

import json
from collections.abc import Callable
from itertools import cycle
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from apps.practice.batches import BATCH_SIZE
from apps.practice.planning import ANSWERS_BEFORE_A_MISS_RETURNS

IS_RIGHT = (True, True, True, True, False, True, True, True, True, True)


class Player:
    """Misses one card in ten, and asks for a batch when it has less than one in hand."""

    def __init__(self, study_path: str, post: Callable[[str, str], str]) -> None:
        self.study_path, self.post = study_path, post
        self.luck = cycle(IS_RIGHT)
        self.hand: list[dict[str, Any]] = []
        self.cards: list[int] = []
        self.top_up()

    @property
    def is_low(self) -> bool:
        return len(self.hand) < BATCH_SIZE

    def top_up(self) -> None:
        form = urlencode({"in_hand": " ".join(map(str, self.cards))})
        questions = json.loads(self.post(f"{self.study_path}batch/", form))["questions"]
        self.hand += questions
        self.cards += [question["card"] for question in questions]

    def answer(self) -> None:
        question, is_right = self.hand.pop(0), next(self.luck)
        if question["marking"] == "spelling":
            given = {"answer": question["expected"] if is_right else self.hand[0]["expected"]}
            if given["answer"] in question["right"]:
                given["marked_correct"] = "on"
        else:
            given = {"rating": 3 if is_right else 1}
        named = {"session": self.study_path.split("/")[2], "kind": "review", "answer_id": uuid4()}
        form = urlencode(given | named | {"ticket": question["ticket"]})
        reply = json.loads(self.post("/study/answers/", form))
        assert reply.keys() & {"verdict", "tryAgain"}, reply
        if "again" in reply:
            self.hand.insert(ANSWERS_BEFORE_A_MISS_RETURNS, reply["again"])

    def answer_a_batch(self) -> None:
        """With all the planning that those answers call for."""
        for _ in range(BATCH_SIZE):
            self.answer()
        self.top_up()
