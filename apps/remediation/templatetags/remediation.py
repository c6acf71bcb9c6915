from typing import Any

from django import template
from django.template.defaultfilters import truncatechars
from django.utils import timezone
from django.utils.html import format_html_join

from apps.accounts.models import Learner
from apps.content.models import Item

from .. import queries
from ..cases import possible_causes
from ..causes import Cause
from ..evidence import is_being_missed
from ..jobs import REWRITE
from ..models import ErrorEpisode
from ..operations.faulty import can_be_rewritten
from ..rules import times
from ..subjects import meaning_of, name_of

register = template.Library()
register.filter(possible_causes)
register.filter(is_being_missed)
register.filter(queries.is_still_resolved)
register.filter(times)


@register.filter
def cause(value: str) -> Cause:
    return Cause(value)


@register.filter
def is_probe_due(episode: ErrorEpisode) -> bool:
    return queries.is_probe_due(episode, timezone.now())


@register.inclusion_tag("remediation/_questions.html", takes_context=True)
def mistake_questions(context: template.Context, learner: Learner) -> dict[str, Any]:
    """Today's few questions, for the end of a session."""
    asked = queries.questions(learner, timezone.now()).exclude(suggested_cause="")
    return {"episodes": asked, "user": learner, "csrf_token": context.get("csrf_token")}


@register.simple_tag
def item_name(item: Item, learner: Learner, *, meaning: bool = False) -> str:
    """Not a template, whose last line break would show as a space before a full stop."""
    name = name_of(item, learner.native_language)
    parts = [("item-name", name.language, name.text)]
    if meaning:
        other = meaning_of(item, learner.native_language)
        parts.append(("item-meaning", other.language, truncatechars(other.text, 80)))
    return format_html_join(" ", '<bdi class="{}" lang="{}">{}</bdi>', parts)


@register.inclusion_tag("remediation/_faulty.html", takes_context=True)
def mending(context: template.Context, episode: ErrorEpisode) -> dict[str, Any]:
    intervention = episode.interventions.latest("id")
    run = intervention.run
    return {
        "episode": episode,
        "intervention": intervention,
        "can_rewrite": can_be_rewritten(episode.item),
        "rewrite": REWRITE.output_of(run) if run and run.succeeded else None,
        "csrf_token": context.get("csrf_token"),
    }
