import pytest

from apps.content.drafts import ItemDraft
from apps.content.queries import tags_of
from apps.content.search import matching
from tests.factories import make_deck


@pytest.fixture
def items(learner):
    drafts = [
        ItemDraft("Straße", "street", tags=("town life", "A1")),
        ItemDraft("École", "school", notes="100% useful", tags=("A1.2",)),
        ItemDraft("καφές", "coffee"),
        ItemDraft("学校", "school", reading="がっこう"),
        ItemDraft("한국어", "Korean"),
        ItemDraft("שָׁלוֹם", "peace"),
        ItemDraft("ışık", "light", accepted=("lamp",)),
    ]
    return make_deck(learner, drafts).items.order_by("id")


@pytest.mark.parametrize(
    ("query", "fronts"),
    [
        ("STRASSE", ["Straße"]),
        ("ecole", ["École"]),
        ("ΚΑΦΕΣ", ["καφές"]),
        ("校", ["学校"]),
        ("ガッコ", ["学校"]),
        ("かっこう", []),
        ("한국", ["한국어"]),
        ("שלום", ["שָׁלוֹם"]),
        ("ISIK", ["ışık"]),
        ("lamp", ["ışık"]),
        ("school useful", ["École"]),
        ("%", ["École"]),
        ("coffee\x00", ["καφές"]),
    ],
)
def test_search_ignores_case_and_accents(items, query, fronts):
    assert [item.front for item in items.filter(matching(query))] == fronts


def test_tags_are_listed_once_each(items):
    assert tags_of(items) == ["A1", "A1.2", "town_life"]
