import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from apps.accounts.models import Learner
from apps.content.markup import MEDIA_ADDRESS, clean_html
from apps.content.models import Deck
from apps.memory.sides import Side

from ..models import Copy, Share
from ..privacy import name_inside, shared_address
from ..queries import not_yet_copied, shared_above, size_as_shared

SHARES_SHOWN = 12

register = template.Library()
register.filter(name_inside)
register.filter(shared_address)
register.filter(size_as_shared)


@register.filter
def public_name(learner: Learner) -> str:
    """Others never see an e-mail address, which is what `str(learner)` is."""
    return learner.display_name or "Unnamed learner"


@register.filter
def by_link(side: Side, share: Share) -> SafeString:
    """A side's HTML, with its pictures and sound at addresses that the link's readers can open."""

    def address(found: re.Match[str]) -> str:
        return f'src="{reverse("classes:shared_media", args=[share.token, found[1]])}"'

    return mark_safe(re.sub(f'src="{MEDIA_ADDRESS.pattern}"', address, clean_html(side.html)))


@register.inclusion_tag("classes/_buttons.html")
def sharing_buttons(deck: Deck) -> dict[str, Any]:
    audiences = set(deck.shares.values_list("membership", flat=True))
    return {
        "deck": deck,
        "is_public": None in audiences,
        "is_shared": bool(audiences),
        "is_inside_shared": not audiences and bool(shared_above(deck)),
        "is_copy": Copy.objects.filter(deck=deck).exists(),
    }


@register.inclusion_tag("classes/_from_teams.html")
def from_teams(learner: Learner) -> dict[str, Any]:
    return {"shares": not_yet_copied(learner)[:SHARES_SHOWN]}
