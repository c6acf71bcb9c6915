from datetime import datetime

from django.utils.text import slugify

from apps.accounts.models import Learner
from apps.content.deck_names import SEPARATOR
from apps.content.models import Deck

MAX_STEM_LENGTH = 200


def file_name(what: Deck | Learner, extension: str, now: datetime) -> str:
    if isinstance(what, Deck):
        stem = slugify(what.name.replace(SEPARATOR, " "), allow_unicode=True)
        return f"{stem[:MAX_STEM_LENGTH] or 'deck'}.{extension}"
    return f"mnemo-{now.astimezone(what.zone):%Y-%m-%d}.{extension}"
