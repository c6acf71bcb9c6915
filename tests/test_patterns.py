import re

from mnemo import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)[*+?]\+")


def opening_of(source, end):
    """Brackets that are escaped, or in a class, open nothing."""
    before = re.sub(r"\\.|\[(?:\\.|[^\]\n])+\]", "", source[max(end - 600, 0) : end])
    depth = 0
    for place in reversed(range(len(before))):
        depth += {")": 1, "(": -1}.get(before[place], 0)
        if depth < 0:
            return before[place : place + 3]
    return ""


def test_a_group_that_repeats_possessively_is_atomic():
    """Before 3.11.5, and so in Debian 12, Python's `re` matches any other such group wrongly."""
    openings = {
        (path.name, opening_of(source, found.start()))
        for path in (ROOT / "apps").rglob("*.py")
        for source in [path.read_text()]
        for found in POSSESSIVE_GROUP.finditer(source)
    }
    assert ("delimited.py", "(?>") in openings
    assert {each for each in openings if each[1] != "(?>"} == set()
