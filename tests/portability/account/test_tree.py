import json

from apps.content.models import DeckItem
from apps.memory.queries import policy_of
from tests.portability.account.files import resealed, restore
from tests.portability.account.test_format import FORMATS


def test_the_decks_of_a_version_1_file_become_a_tree(learner):
    document = json.loads((FORMATS / "1.account.json").read_text())
    decks = [row for row in document["tables"]["content.deck"] if row["kind"] == "words"]
    decks[0]["name"], decks[1]["name"] = "Top :: A::B", "top::a::b"
    restore(learner, resealed(document))
    made = learner.decks.filter(name__istartswith="top")
    assert sorted(deck.name for deck in made) == ["Top", "Top::A", "Top::A::B", "Top::A::b (2)"]
    assert all(policy_of(deck) for deck in made)
    entries = DeckItem.with_bin.all()
    assert entries.filter(is_extra=False).count() == entries.values("item").distinct().count()
