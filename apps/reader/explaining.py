"""Asking the model about a sentence."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from apps.accounts.languages import language_name
from apps.accounts.locking import learner_lock
from apps.llm.jobs import PromptJob
from apps.llm.operations import start_run
from apps.llm.tidying import clipped

from .passages import Passage

MAX_REPLY_LENGTH = 2000
CONTEXT_LENGTH = 300

Text = Annotated[str, StringConstraints(min_length=1), clipped(MAX_REPLY_LENGTH)]


class Enquiry(BaseModel):
    language: str
    answer_language: str
    before: str
    sentence: str


class Explained(BaseModel):
    translation: Text
    explanation: Text


EXPLAIN_SENTENCE = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "explain_sentence.md",
    input_type=Enquiry,
    output_type=Explained,
    expendable=("before", "sentence"),
)


def ask_about(*, passage: Passage, now: datetime) -> None:
    """A sentence is explained once, however often it is asked about."""
    page, start, owner = passage.page, passage.around.start, passage.page.book.owner
    enquiry = Enquiry(
        language=language_name(page.book.language),
        answer_language=language_name(owner.native_language),
        before=page.text[max(start - CONTEXT_LENGTH, 0) : start],
        sentence=passage.sentence,
    )
    with learner_lock(owner.pk):
        if not page.explanations.filter(start=start).exists():
            run = start_run(job=EXPLAIN_SENTENCE, data=enquiry, owner=owner, now=now)
            page.explanations.create(start=start, run=run)
