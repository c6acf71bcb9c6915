from dataclasses import dataclass
from typing import Any

from django import template

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.content.wording import wait_in_words
from apps.memory.models import Card
from apps.memory.queries import box_counts, leitner_of, uses_fsrs, waits_in_box
from apps.memory.scope import cards_asked_by
from apps.search.controls import Control, term_for

from ..days_off.today import day_off
from ..forms import ReviewSettingsForm

register = template.Library()
register.filter(wait_in_words)
register.simple_tag(day_off)

BAR_HEIGHT = 96


@dataclass(frozen=True)
class Bar:
    label: str
    short_label: str
    query: str
    count: int
    height: int


@register.inclusion_tag("leitner/_box_chart.html")
def box_chart(learner: Learner, deck: Deck | None = None, *, title: str) -> dict[str, Any]:
    """The learner's words by box. Each bar leads to its cards in the Library."""
    reviewed = Card.objects.filter(review_deck__in=learner.decks.all())
    cards = cards_asked_by(deck) if deck else reviewed
    counts = box_counts(cards, boxes=leitner_of(learner).boxes)
    by_wait, last = uses_fsrs(learner), len(counts.boxes)
    columns = [
        (waits_in_box(box, boxes=last) if by_wait else f"Box {box}", str(box), count)
        for box, count in enumerate(counts.boxes, 1)
    ]
    if counts.mastered or not by_wait:
        columns.append(("Mastered", "mastered", counts.mastered))
    tallest = max(*counts.boxes, counts.mastered, 1)
    bars = [
        Bar(
            label,
            box.rstrip("+"),
            term_for(Control.BOX, box),
            count,
            height=max(round(BAR_HEIGHT * count / tallest), 2),
        )
        for label, box, count in columns
    ]
    title = "Cards by days between reviews" if by_wait else title
    return {"bars": bars, "counts": counts, "deck": deck, "title": title, "by_wait": by_wait}


@register.simple_tag
def review_settings_form(learner: Learner) -> ReviewSettingsForm:
    return ReviewSettingsForm(learner)
