"""The list of steps shown while a draft is worked on. It holds only those that will happen."""

from dataclasses import dataclass
from typing import Literal

from apps.lessons.models import Draft, Form

Stage = Draft.Stage

READING = {Draft.Kind.URL: "Fetch the page and find its text", Draft.Kind.FILE: "Read the file"}
FINDING = {
    Form.POEM: "Split the poem into stanzas and lines",
    Form.PROSE: "Find definitions and key sentences",
    Form.LIST: "Pair each term with its definition",
}


@dataclass(frozen=True)
class Step:
    label: str
    state: Literal["done", "running", "stopped", "later"]


def steps_of(draft: Draft, *, stopped: bool) -> list[Step]:
    current = Stage.values.index(draft.stage)
    steps = []
    for stage, label in _labels(draft).items():
        position = Stage.values.index(stage)
        if position != current:
            steps.append(Step(label, "done" if position < current else "later"))
        else:
            steps.append(Step(label, "stopped" if stopped else "running"))
    return steps


def _labels(draft: Draft) -> dict[str, str]:
    if draft.kind == Draft.Kind.TOPIC:
        return {Stage.WRITING: "Have the AI model write cards on the topic"}
    labels: dict[str, str] = {}
    if draft.kind == Draft.Kind.VOICE:
        labels[Stage.TRANSCRIBING] = "Transcribe the recording"
    labels[Stage.READING] = READING.get(Draft.Kind(draft.kind), "Read the text")
    if draft.stage in (Stage.TRANSCRIBING, Stage.READING):
        return labels
    labels[Stage.FINDING] = FINDING[Form(draft.form)]
    if draft.use_model and draft.form != Form.LIST:
        task = "note what each line means" if draft.form == Form.POEM else "write and quote cards"
        labels[Stage.WRITING] = f"Have the AI model {task}"
        if draft.stage == Stage.WRITING and len(draft.pieces) > 1:
            labels[Stage.WRITING] += f": part {draft.pieces_done + 1} of {len(draft.pieces)}"
    return labels
