"""The language model: where it is, what it costs, and the jobs it may be given."""

import re
from decimal import Decimal

from django.core.exceptions import ImproperlyConfigured

from .environment import variable

MIN_MODEL_CONTEXT = 4096


def _number(name: str, default: str = "") -> Decimal:
    text = variable(name) or default
    if not re.fullmatch(r"\d*\.?\d+", text):
        raise ImproperlyConfigured(f"{name} must be a number such as 60 or 0.25, not {text!r}.")
    return Decimal(text)


def _price(name: str) -> Decimal | None:
    return _number(name) if variable(name) else None


def _context(name: str) -> int | None:
    if not variable(name):
        return None
    if (tokens := int(_number(name))) < MIN_MODEL_CONTEXT:
        raise ImproperlyConfigured(f"{name} must be {MIN_MODEL_CONTEXT} or more, not {tokens}.")
    return tokens


# Django's error reports hide settings with "API" in their name, and the URL can hold a key too.
MODEL_API_KEY = variable("OPENAI_API_KEY")
MODEL_API_URL = variable("OPENAI_BASE_URL") or (MODEL_API_KEY and "https://api.openai.com/v1")

CHAT_MODEL = variable("MNEMO_MODEL") or "gpt-6-luna"
TRANSCRIBE_MODEL = variable("MNEMO_TRANSCRIBE_MODEL") or "gpt-transcribe"

MODEL_TIMEOUT = float(_number("MNEMO_MODEL_TIMEOUT", "60"))
MODEL_CONTEXT = _context("MNEMO_MODEL_CONTEXT")
MODEL_DAILY_CAP = int(_number("MNEMO_MODEL_DAILY_CAP", "500"))
# An operator who has raised each learner's cap does not expect this one to undo that.
MODEL_INSTANCE_CAP = int(_number("MNEMO_MODEL_INSTANCE_CAP", str(max(2000, 4 * MODEL_DAILY_CAP))))

PRICE_PER_MILLION_INPUT = _price("MNEMO_PRICE_INPUT")
PRICE_PER_MILLION_OUTPUT = _price("MNEMO_PRICE_OUTPUT")
PRICE_PER_AUDIO_MINUTE = _price("MNEMO_PRICE_AUDIO")

# The dotted path of every `PromptJob` and `TranscriptionJob`. The worker runs no others.
MODEL_JOBS: list[str] = [
    "apps.lessons.creation.jobs.answers.ANSWER",
    "apps.lessons.creation.jobs.notes.WRITE_NOTES",
    "apps.lessons.creation.jobs.prose.WRITE_TIDBITS",
    "apps.lessons.creation.jobs.topic.TEACH_TOPIC",
    "apps.lessons.creation.jobs.voice.TRANSCRIBE_MEMO",
    "apps.tracks.jobs.SUGGEST_WORDS",
    "apps.admin_console.jobs.CONNECTION_TEST",
    "apps.drills.generator.WRITE_SENTENCE",
    "apps.drills.judge.JUDGE_TRANSLATION",
    "apps.lessons.exercises.jobs.GRADE_BY_RUBRIC",
    "apps.lessons.exercises.jobs.WRITE_DISTRACTORS",
    "apps.reader.explaining.EXPLAIN_SENTENCE",
    "apps.remediation.jobs.DIAGNOSE",
    "apps.remediation.jobs.COACH",
    "apps.remediation.jobs.REWRITE",
]
