import pytest
from django.db import connection

from apps.portability.outcomes import Report
from apps.portability.running import refresh_statistics
from tests.factories import make_deck, numbered_words


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite plans without statistics.")
def test_postgresql_counts_its_cards_again_after_a_large_import_only(learner):
    def believed_after(cards):
        refresh_statistics(Report(decks=[], cards=cards))
        with connection.cursor() as cursor:
            cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'memory_card'")
            return cursor.fetchone()[0]

    with connection.cursor() as cursor:  # Or autovacuum might count them at any moment.
        cursor.execute("LOCK memory_card IN SHARE UPDATE EXCLUSIVE MODE")
    make_deck(learner, numbered_words(3))
    assert believed_after(5000) == 3
    make_deck(learner, numbered_words(4, "Satz"), "Sentences")
    assert (believed_after(4999), believed_after(5000)) == (3, 7)
