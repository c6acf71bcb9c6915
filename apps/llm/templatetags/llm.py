from typing import Any

from django import template
from django.utils import timezone

from apps.jobs.templatetags.jobs import job_status
from apps.llm.endpoint import model_is_configured
from apps.llm.models import GenerationRun
from apps.llm.operations import job_of

register = template.Library()
register.simple_tag(model_is_configured)


@register.inclusion_tag("llm/_badge.html")
def ai_badge() -> dict[str, Any]:
    return {"configured": model_is_configured()}


@register.inclusion_tag("llm/_setup_note.html")
def ai_setup_note(feature: str = "This") -> dict[str, Any]:
    """Says how an operator turns the feature on, and nothing once a model is set up."""
    return {"configured": model_is_configured(), "feature": feature}


@register.inclusion_tag("jobs/_status.html")
def run_status(run: GenerationRun, label: str, **redrawing: str) -> dict[str, Any]:
    """`job_status` for the run's job. It shows nothing once the run has succeeded."""
    if run.succeeded:
        return {}
    return job_status(job_of(run, timezone.now()), label=label, **redrawing)
