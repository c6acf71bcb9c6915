"""What follows an import, in the worker and on the command line alike."""

from django.db import connection

from apps.content.models import DeckItem, Item
from apps.memory.models import Card, ReviewEvent, Tally

from .outcomes import Report

ROWS_THAT_CHANGE_PLANS = 5000
GROWING = (Item, DeckItem, Card, ReviewEvent, Tally)


def refresh_statistics(report: Report) -> None:
    """Until it knows that tables have grown, PostgreSQL may choose plans that take minutes."""
    is_large = report.cards + report.reviews >= ROWS_THAT_CHANGE_PLANS
    if is_large and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in GROWING:
                cursor.execute(f'ANALYZE (SKIP_LOCKED) "{model._meta.db_table}"')
