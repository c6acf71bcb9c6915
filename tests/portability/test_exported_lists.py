"""Lists as Quizlet, Pleco and Kindle's exporters write them. The examples are model-written."""

import json

import pytest

from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices


def read(text, **choices):
    return read_list(text.encode(), Choices(**choices))


def sides(text, **choices):
    return [(draft.front, draft.back) for draft in read(text, **choices).drafts]


@pytest.mark.parametrize(
    ("side_mark", "card_mark"), [("\t", "\n"), ("\t", "\n\n"), ("\t", ";"), (",", "\n"), (",", ";")]
)
@pytest.mark.parametrize(
    "back",
    [
        "red\nyellow\nblue",
        "1. red\n2. blue",
        "paints\nEx: red, blue\nSyn: hues, tints\nAnt: greys",
        "Paints that are not mixed.\nThere are three.\nRed is one.",
    ],
)
def test_quizlets_long_definitions_keep_their_lines(side_mark, card_mark, back):
    cards = [("primary colours", back), ("ice", "frozen water"), ("hues", back), ("sea", "brine")]
    assert sides(card_mark.join(map(side_mark.join, cards))) == cards


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Hund\tdog\nKatze\nMaus\tmouse", 1),
        ("le chien\tdog\nle chat\nla souris\tmouse", 1),
        ("犬\tdog\n猫\n鼠\tmouse", 1),
        ("one\teins\ntwo\t\nthree\tdrei", 1),
        ("one,eins\ntwo\nthree,drei", 1),
        ("one\teins\n\nBig numbers\nten\tzehn", 1),
        ("one\teins\nWeek 2\nten\tzehn", 1),
        ("front\tback\none\teins\ntwo\nten\tzehn", 1),
        ("one - eins\nten - zehn\ntwo\nsix", 2),
    ],
)
def test_a_title_or_a_word_with_no_meaning_joins_no_back(text, skipped):
    words = read(text)
    assert (len(words.skipped), ["\n" in draft.back for draft in words.drafts]) == (
        (skipped, [False, False])
    )


def test_one_further_line_is_enough_between_tabs():
    assert sides("Mitosis\tdivision\nGives two like cells\nOsmosis\tflow")[0] == (
        ("Mitosis", "division\nGives two like cells")
    )


def test_the_learners_word_on_lines_with_no_separator_wins():
    assert sides("a\tb\nc\nd\te", join_lines=False) == [("a", "b"), ("d", "e")]
    assert sides("a,b\nc\nd,e", join_lines=True) == [("a", "b\nc"), ("d", "e")]


@pytest.mark.parametrize("readings", [("tu2shu1guan3", "peng2you5"), ("túshūguǎn", "péngyou")])
@pytest.mark.parametrize("top", ["", "//Unit 1\n"])
@pytest.mark.parametrize(
    "backs",
    [
        ("library", "friend"),
        ("library (CL: 家 jiā)", "〈口〉 friend (CL: 个 gè)"),
        ("noun library 去图书馆 qù túshūguǎn go to the library", "1 friend 老朋友 lǎo péngyou pal"),
    ],
)
def test_pleco_keeps_definitions_and_readings(top, readings, backs):
    cards = list(zip(("图书馆[圖書館]", "朋友"), readings, backs, strict=True))
    words = read(top + "\n".join(map("\t".join, cards)))
    assert [(draft.front, draft.reading, draft.back) for draft in words.drafts] == cards


def test_plecos_categories_and_formatting():
    senses = "\ueab21\ueab3 sleep\ueab1 2 \ueac1\u800f\u8f00rest\ueac2"
    text = f"//A/B\n睡觉\tshui4//jiao4\t{senses}\n//C\n猫\tmao1\tcat"
    assert [(each.reading, each.back, each.tags) for each in read(text).drafts] == [
        ("shui4jiao4", "1 sleep\n2 rest", ("A/B",)),
        ("mao1", "cat", ("C",)),
    ]


@pytest.mark.parametrize(
    "usage",
    ["<blockquote>{}<small>A Book</small></blockquote>", "<blockquote>{}</blockquote>", "{}"],
)
@pytest.mark.parametrize("entry", ["{} verb {}", "{1}"])
def test_kindles_usage_is_a_note_and_its_definition_the_back(usage, entry):
    cards = [
        ("mend", "He mended it.", "to put right"),
        ("amble", "We ambled on.", "to walk slowly"),
    ]
    text = "\n".join(f"{w}\t{usage.format(u)}\t{entry.format(w, d)}" for w, u, d in cards)
    first = read(text).drafts[0]
    assert first.back == entry.format("mend", "to put right")
    assert first.notes.split("\n")[0] == "He mended it."


def test_a_power_is_raised_without_ankis_header():
    assert sides("thousand,10<sup>3</sup>\nwater,H<sub>2</sub>O") == (
        [("thousand", "10³"), ("water", "H₂O")]
    )


def test_files_that_were_misread_give_their_expected_items(shared_data):
    cases = json.loads((shared_data / "faults/MANIFEST.json").read_bytes())
    cases = [case for case in cases if case["command"].startswith("mnemo import")]
    cases = [case for case in cases if isinstance(case["expected"], dict)]
    assert cases
    for case in cases:
        words = read_list((shared_data / "faults" / case["file"]).read_bytes())
        expected, found = case["expected"], [[each.front, each.back] for each in words.drafts]
        assert (found, words.skipped) == (expected.get("pairs", found), []), case["file"]
        assert expected.get("pair", found[0]) in found, case["file"]
        assert expected.get("items", len(found)) == len(found), case["file"]
        if "readings" in expected:
            assert [each.reading for each in words.drafts] == expected["readings"], case["file"]
