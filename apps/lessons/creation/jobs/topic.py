"""Tidbits from a topic alone. They cite nothing, and the lesson says so."""

from datetime import datetime

from pydantic import BaseModel, Field

from apps.accounts.languages import NAMES
from apps.lessons.models import Draft, Form, Goal
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import Entries

from ..stages import awaiting, enter
from ..values import LessonContent, TidbitDraft
from .replies import PROMPTS, TOKENS_PER_IDEA, Idea, add_idea

TIDBITS_A_TOPIC = 15


class Topic(BaseModel):
    topic: str
    goal: str
    at_most: int


class Ideas(BaseModel):
    language: str = Field("", description="The ISO 639-1 code of the language you wrote in.")
    tidbits: Entries[Idea]


def begin(draft: Draft, now: datetime) -> None:
    topic = Topic(topic=draft.given, goal=Goal(draft.tuning["goal"]).label, at_most=TIDBITS_A_TOPIC)
    run = start_run(job=TEACH_TOPIC, data=topic, owner=draft.owner, now=now)
    enter(draft, Draft.Stage.WRITING, now=now, run=run)


def limit_ideas(topic: Topic, schema: ReplySchema) -> None:
    schema.count("tidbits", least=1, most=topic.at_most)


def check_not_empty(topic: Topic, output: Ideas) -> Ideas:
    if not output.tidbits:
        raise InvalidReply("Give at least one tidbit.")
    return output


def keep_tidbits(run: GenerationRun, output: Ideas) -> None:
    if (draft := awaiting(run)) is None:
        return
    written: dict[str, TidbitDraft] = {}
    for idea in output.tidbits[: 2 * TIDBITS_A_TOPIC]:
        add_idea(written, idea, run_id=run.pk)
    language = output.language if output.language in NAMES else ""
    draft.content = LessonContent(Form.PROSE.value, "", tuple(written.values()), language=language)
    assert run.finished_at
    enter(draft, Draft.Stage.PREVIEW, now=run.finished_at)


TEACH_TOPIC = PromptJob(
    prompt=PROMPTS / "topic_tidbits.md",
    input_type=Topic,
    output_type=Ideas,
    narrow=limit_ideas,
    check=check_not_empty,
    on_success=keep_tidbits,
    reply_tokens=TIDBITS_A_TOPIC * TOKENS_PER_IDEA,
)
