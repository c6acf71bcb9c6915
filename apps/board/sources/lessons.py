from uuid import UUID

from django.urls import reverse

from apps.content.models import Deck

from ..outlook import Outlook
from ..snapshots import Snapshot


def snapshots(outlook: Outlook) -> dict[UUID | None, Snapshot]:
    decks = outlook.learner.decks.filter(kind=Deck.Kind.LESSON, paused=False)
    found: dict[UUID | None, Snapshot] = {}
    for deck in decks:
        standing = outlook.lessons[deck.pk]
        found[deck.uuid] = Snapshot(
            text=f"{deck.name}: {standing.due:,} due",
            start_url=reverse("lessons:start", args=[deck.uuid]),
            due=standing.due,
            newest=standing.latest_due_day,
            next_check=standing.next_due.isoformat() if standing.next_due else None,
        )
    return found
