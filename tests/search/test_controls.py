from random import Random

import pytest

from apps.content.drafts import ItemDraft
from apps.search.controls import read_controls, with_control
from apps.search.queries import find_items
from apps.search.terms import all_of, deck_term, field_term, plain_words, tag_term, text_term
from tests.factories import make_deck

AWKWARD = ("a_b", "axb", "a*", "(x)", '"q"', "c\\", "-m", "or", "none", "t:u", "“v”", "re:x")


@pytest.mark.parametrize(
    ("search", "control", "value", "after"),
    [
        ("", "deck", "German::Verbs A1", '"deck:German::Verbs A1"'),
        ("dog tag:old  is:due", "tag", "a_b", "dog tag:a\\_b is:due"),
        ("dog or cat", "due", "on", "(dog or cat) is:due"),
        ("(dog or cat) is:due", "due", "", "dog or cat"),
        ("tag:a or tag:b", "tag", "c", "(tag:a or tag:b) tag:c"),
        ("-tag:a tag:b*", "tag", "c", "-tag:a tag:b* tag:c"),
        ("is:new -is:suspended", "box", "5+", "prop:box>=5 -is:suspended"),
        ("prop:box=2", "box", "mastered", "is:mastered"),
        ("FLAG:3", "flag", "any", "-flag:0"),
        ("a or b\\", "flag", "2", "(a or b\\\\) flag:2"),
    ],
)
def test_a_control_changes_only_its_own_term(search, control, value, after):
    assert with_control(search, control, value) == after
    assert read_controls(after)[control] == value


def test_controls_read_what_was_typed():
    assert read_controls('Deck:"My deck" (tag:a_b tag:c) is:DUE prop:box=3 -flag:0') == {
        **{"deck": "My deck", "tag": "a_b", "box": "3", "flag": "any", "due": "on", "recent": ""}
    }
    assert set(read_controls("tag:none deck:* -is:due (flag:1 or flag:2)").values()) == {""}


def test_controls_do_not_disturb_each_other():
    luck, search, chosen = Random(3), "dog or -(cat is:due)", read_controls("")
    values = {"deck": AWKWARD, "tag": AWKWARD[:8], "box": ("1", "5+", "new"), "due": ("on",)}
    for _ in range(200):
        control = luck.choice(list(values))
        chosen[control] = luck.choice(["", *values[control]])
        search = with_control(search, control, chosen[control])
        assert read_controls(search) == chosen
        assert "dog or -(cat is:due)" in search


def test_a_written_term_finds_that_name_and_no_other(learner, now):
    for name in AWKWARD:
        make_deck(learner, [ItemDraft(name, f"<{name}>", tags=(name,))], name=name)
    for name in AWKWARD:
        terms = deck_term(name), tag_term(name), field_term("front", name), text_term(f"<{name}>")
        for search in (*terms, all_of(*terms)):
            assert [item.front for item in find_items(learner, search, now)] == [name], search


def test_only_words_are_looked_for_in_a_lessons_text():
    searches = ['hope "the soul" 3:4', "hope tag:x", "hope -soul", "hope or soul"]
    assert list(map(plain_words, searches)) == ["hope the soul 3:4", "", "", ""]
