import json

import pytest
from django.core.management import CommandError

from apps.content.drafts import ItemDraft
from mnemo.cli import dispatch
from tests.factories import make_deck

HUND = {"front": "Hund", "back": "dog", "decks": ["A::B", "German"], "tags": ["pet", "a1"]}
BEAR = {"front": "Bär", "back": "bear", "decks": ["German"], "tags": []}


@pytest.fixture
def search(learner, other_learner, capsys):
    hund = ItemDraft("Hund", "dog", tags=("pet", "a1"))
    make_deck(learner, [hund, ItemDraft("Bär", "bear")])
    make_deck(learner, [hund], name="A::B")
    make_deck(other_learner)

    def run(*terms):
        dispatch(["search", *terms, "--user", learner.email])
        printed = capsys.readouterr()
        return [json.loads(line) for line in printed.out.splitlines()], printed.err

    return run


@pytest.mark.parametrize(
    ("terms", "found"),
    [
        ([""], [HUND, BEAR]),
        (["deck:a tag:pet"], [HUND]),
        (["-tag:pet"], [BEAR]),
        (["-hund is:new"], [BEAR]),
        (["is:new", "-bar"], [HUND]),
        (["katze"], []),
    ],
)
def test_it_prints_a_line_for_each_item(search, terms, found):
    assert search(*terms) == (found, "")


def test_advice_goes_to_standard_error(search):
    assert search("tga:pet") == (
        [],
        "No field is called “tga”, so “tga:pet” was looked for as text. Did you mean “tag:”?\n",
    )


def test_a_mistake_is_one_sentence(search):
    with pytest.raises(CommandError, match=r"^In “added:x”, “added:” takes a number of days"):
        search("added:x")
