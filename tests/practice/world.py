from django.utils import timezone

from apps.practice.card_sets import CardSet
from apps.practice.papers.operations import hand_in, set_paper
from tests.factories import make_deck


def populate(learner):
    """A practice test that is handed in, and one that is begun."""
    now = timezone.now()
    deck = make_deck(learner, {"SECRET Igel": "SECRET hedgehog"}, name="SECRET test", paused=True)
    card_set = CardSet(learner, deck, q="igel")
    done, _ = (
        set_paper(card_set=card_set, count=1, ways=["typed"], moves_cards=False, now=now)
        for _ in range(2)
    )
    hand_in(session=done, drafts={1: "SECRET hedgehog"}, now=now)
