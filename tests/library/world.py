from uuid import uuid4

from django.utils import timezone

from apps.library.replacing.operations import replace_text
from apps.library.replacing.rules import Rule
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.marks import bury_card, flag_card
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review


def populate(learner):
    now = timezone.now()
    deck = make_deck(learner, {"SECRET marked word": "SECRET meaning"}, name="SECRET marked deck")
    marked = card_of(learner, "SECRET marked word")
    flag_card(learner=learner, card_id=marked.pk, flag=4)
    bury_card(learner=learner, card_id=marked.pk, at=now)
    marked.merged.create(former_uuid=uuid4())
    rule = Rule("meaning", "sense", field="", match_case=False)
    replace_text(learner=learner, rule=rule, items=deck.items.all(), now=now, next_page="/")
    binned = make_deck(learner, {"SECRET binned word": "SECRET meaning"}, name="SECRET old deck")
    review(card_of(learner, "SECRET binned word"), Rating.GOOD, now)
    delete_deck(deck=binned, now=now)
