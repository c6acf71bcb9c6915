"""Where a model adds to a repair. Each of these has a way to do without it."""

from pathlib import Path

from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun

from . import coaching
from .models import ErrorEpisode, Intervention, Status
from .operations.preparing import prepare_steps

PROMPTS = Path(__file__).parent / "prompts"
EXPENDABLE = ("wrong_answers", "studied.source", "confused_with.source")


def _suggest(run: GenerationRun, diagnosis: coaching.Diagnosis) -> None:
    """Too late once the learner has named the cause."""
    waiting = ErrorEpisode.objects.filter(run=run, status=Status.OPEN)
    waiting.update(suggested_cause=diagnosis.cause, evidence=diagnosis.evidence)


def _prepare(run: GenerationRun, advice: coaching.Coaching) -> None:
    if intervention := Intervention.objects.filter(run=run).first():
        prepare_steps(intervention=intervention, coaching=advice)


DIAGNOSE = PromptJob(
    prompt=PROMPTS / "diagnose_mistake.md",
    input_type=coaching.Mistake,
    output_type=coaching.Diagnosis,
    narrow=coaching.offer_causes,
    check=coaching.check_diagnosis,
    on_success=_suggest,
    expendable=EXPENDABLE,
    temperature=0,
)
COACH = PromptJob(
    prompt=PROMPTS / "coach_mistake.md",
    input_type=coaching.Mistake,
    output_type=coaching.Coaching,
    narrow=coaching.ask_for_what_the_cause_needs,
    check=coaching.check_coaching,
    on_success=_prepare,
    reply_tokens=1000,
    expendable=EXPENDABLE,
)
REWRITE = PromptJob(
    prompt=PROMPTS / "rewrite_item.md",
    input_type=coaching.Mistake,
    output_type=coaching.Rewrite,
    check=coaching.check_rewrite,
    expendable=EXPENDABLE,
)
