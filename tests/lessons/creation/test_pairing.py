"""The rules by which a tidbit follows its passage into a new text. None needs a database."""

from dataclasses import replace
from random import Random

import pytest

from apps.lessons.creation.editing import with_tidbit, without
from apps.lessons.creation.revising import pairing
from apps.lessons.creation.revising.reinserting import with_passages
from apps.lessons.creation.revising.relocating import Relocation
from apps.lessons.creation.revising.revision import revised
from apps.lessons.creation.values import TidbitDraft
from tests.lessons.world import POEM, PROSE, TERMS, content_for

FERRY, GULLS, LIGHT = (
    "The ferry leaves at dawn,",
    "And gulls go wheeling on,",
    "Till light is gone.",
)
ROW = "Row the boat home, boys,"
WORDS = """amber birch cinder dusk ember fjord glow harbour ivy jackdaw kestrel lantern moss nettle
orchard plume quarry rust sorrow thistle umber vixen willow yew zephyr"""


def sources(old, new):
    """For each new line or entry, the old one that it is."""
    old, new = ([tuple(each.split(" - ")) for each in side] for side in (old, new))
    found = {after: before for before, after in pairing.pair(old, new).items()}
    return [found.get(index) for index in range(len(new))]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["body and brain"], ["body and the brain"], [0]),
        ([FERRY, GULLS], [FERRY, LIGHT], [0, None]),
        ([FERRY, GULLS, LIGHT], [LIGHT, FERRY, GULLS], [2, 0, 1]),
        ([FERRY, GULLS, LIGHT], [GULLS, LIGHT, "The ferry left at dawn,"], [1, 2, 0]),
        ([ROW, FERRY, ROW], ["Row the boat home, lads,", FERRY, ROW], [0, 1, 2]),
        ([ROW, ROW, ROW], [LIGHT, "Row the boat home, lads,", ROW, ROW], [None, 0, 1, 2]),
        ([FERRY, ROW, GULLS, ROW], [FERRY, GULLS, ROW], [0, 2, 3]),
        ([FERRY, ROW], [ROW, FERRY, ROW], [None, 0, 1]),
        ([FERRY], ["The ferry leaves at noon,", FERRY], [None, 0]),
        (["No."], ["Go."], [None]),
        (["No."], ["no!"], [0]),
        (["Alone"], ["All alone"], [0]),
        (["床前明月光，", "疑是地上霜。"], ["床前看月光，", "低头思故乡。"], [0, None]),
        (["แมวนอนบนเสื่อ"], ["แมวดำนอนบนเสื่อ"], [0]),
        (["colour - a hue"], ["color - a hue"], [0]),
        (["gato - dog"], ["gato - cat"], [0]),
        (["cat - gato"], ["bat - pato"], [None]),
        (["big - grande", "a - b", "c - d"], ["a - b", "c - d", "huge - grande"], [1, 2, None]),
        (["bank - orilla", "bank - banco"], ["bank - el banco", "bank - la orilla"], [1, 0]),
    ],
)
def test_which_lines_are_the_same(old, new, expected):
    assert sources(old, new) == expected


def lines(rng, count):
    return [" ".join(rng.choices(WORDS.split(), k=7)) + "," for _ in range(count)]


def test_comparisons_grow_with_the_lines_and_not_with_their_square(monkeypatch):
    compared, likeness = [], pairing.likeness
    monkeypatch.setattr(pairing, "likeness", lambda *two: compared.append(1) or likeness(*two))
    rng = Random(1)
    old = ["".join(rng.choices("abcdefghijklmnop", k=30)) for _ in range(2000)]
    order = rng.sample(range(2000), 2000)

    assert sources(old, [f"Oh {old[index]}" for index in order]) == order
    assert len(compared) < 2000 * 25


@pytest.mark.parametrize("seed", range(40))
def test_a_poem_edited_at_random_keeps_each_lines_tidbit_through_several_edits(seed):
    rng = Random(seed)
    poem = content_for("\n".join(lines(rng, 12)), "poem")
    rows = [(tidbit.definition, tidbit.origin) for tidbit in poem.tidbits]
    dropped = set(rng.sample([origin for _, origin in rows], 2))
    poem = without(poem, dropped)
    for _ in range(3):
        before = {origin for _, origin in rows}
        rows.pop(rng.randrange(len(rows)))
        rows.insert(rng.randrange(len(rows)), rows.pop(rng.randrange(len(rows))))
        for at in rng.sample(range(len(rows)), 3):
            rows[at] = rows[at][0].replace(" ", " the ", 1), rows[at][1]
        rows.insert(rng.randrange(len(rows)), (f"{rng.getrandbits(90):x}x,", None))

        preview = revised(poem, content_for("\n".join(line for line, _ in rows), "poem"))

        shown = preview.content.tidbits
        for (line, origin), tidbit in zip(rows, shown, strict=True):
            assert preview.content.quote(tidbit) == tidbit.definition == line
            assert tidbit.concept in line
            assert (tidbit.origin in preview.dropped) == (origin in dropped)
            assert (
                origin in dropped or (tidbit.origin if tidbit.origin in before else None) == origin
            )
        rows = [(tidbit.definition, tidbit.origin) for tidbit in shown]
        poem, dropped = without(preview.content, preview.dropped), preview.dropped
        poem.check()
        origins = [tidbit.origin for tidbit in poem.tidbits]
        assert [each.depends_on for each in poem.tidbits] == [(), *zip(origins[:-1])]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(("text", "cut"), [(POEM, "\n"), (TERMS, "\n"), (PROSE, " ")])
def test_passages_removed_at_random_are_put_back_in_order(text, cut, seed):
    old, rng = content_for(text), Random(seed)
    gone = rng.sample(old.tidbits, rng.randint(1, 3))
    for passage in map(old.quote, gone):
        text = (
            text.replace(passage + cut, "") if passage + cut in text else text.replace(passage, "")
        )
    content = revised(old, content_for(text, old.form)).content
    lost = tuple(each for each in old.tidbits if not content.tidbit(each.origin))

    whole = with_passages(content, replace(old, tidbits=lost))

    assert whole.text.split() == old.text.split()
    assert [whole.quote(whole.tidbit(t.origin)) for t in old.tidbits] == [
        old.quote(each) for each in old.tidbits
    ]


def test_a_line_that_returns_to_words_reworded_away_is_a_tidbit_of_its_own():
    first = content_for(f"{FERRY}\n{GULLS}", "poem")
    second = revised(first, content_for(f"The ferry left at dawn,\n{GULLS}", "poem")).content

    third = revised(second, content_for(f"{second.text}\n{FERRY}", "poem")).content

    third.check()
    assert [each.origin for each in third.tidbits[:2]] == [each.origin for each in first.tidbits]
    assert third.tidbits[2].definition == FERRY


@pytest.mark.parametrize(
    ("line", "key_word"),
    [("Hope is that thing with feathers", "thing"), ("Hope is the one with feathers", "feathers")],
)
def test_a_chosen_key_word_stays_while_its_line_has_it(line, key_word):
    poem = content_for(POEM)
    poem = with_tidbit(poem, replace(poem.tidbits[0], concept="thing", notes="mine"))

    first = revised(poem, content_for(POEM.replace(poem.tidbits[0].definition, line))).content

    assert (first.tidbits[0].concept, first.tidbits[0].notes) == (key_word, "mine")


def test_a_first_line_that_now_looks_like_a_title_is_still_a_line():
    poem = content_for(f"Come away,\n\n{FERRY}\n{GULLS}\n{LIGHT}", "poem")
    after = content_for(poem.text.replace("away,", "away"), "poem")

    assert len(after.tidbits) == 3
    assert revised(poem, after).content.tidbits[0].origin == poem.tidbits[0].origin


def test_an_entry_follows_its_text_but_for_the_side_that_was_edited_by_hand():
    terms = content_for(TERMS)
    terms = with_tidbit(terms, replace(terms.tidbits[0], concept="An atom", by_hand=True))

    atom = revised(terms, content_for(TERMS.replace("smallest", "least"))).content.tidbits[0]

    assert (atom.concept, atom.definition) == ("An atom", "the least unit of an element")


@pytest.mark.parametrize(
    ("passage", "old", "new", "expected"),
    [
        ("red and blue light", "blue", "deep blue", "red and deep blue light"),
        ("red and blue light", "light.", "lights.", "red and blue lights"),
        ("the loss of water through", "the loss", "a loss", "a loss of water through"),
        ("a pore in the leaf", "a pore in the leaf that", "the thing which", None),
        ("red and blue light", "that absorbs red and blue light", "of leaves", None),
    ],
)
def test_part_of_a_sentence_follows_its_rewording(passage, old, new, expected):
    span = PROSE.index(passage), PROSE.index(passage) + len(passage)
    prose = replace(content_for(PROSE), tidbits=(TidbitDraft("mine", "x", "y", spans=(span,)),))
    after = content_for(PROSE.replace(old, new))

    found = Relocation(prose, after).tidbits.get("mine")

    assert (found and after.quote(found)) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A stoma is a pore", "A stoma is a tiny pore"),
        ("A stoma is", "Leaves must breathe. The stoma is"),
        ("A stoma is", "A leaf stoma is"),
        ("for photosynthesis.", "for photosynthesis by day."),
    ],
)
def test_a_reworded_sentence_is_the_same_tidbit_and_a_dropped_one_stays_out(old, new):
    prose, after = content_for(PROSE), content_for(PROSE.replace(old, new))
    stoma = prose.tidbits[3]
    [sentence] = [each.definition for each in after.tidbits if "pore" in each.definition]

    kept = revised(prose, after).content
    dropped = revised(without(prose, [stoma.origin]), after).content

    assert [each.origin for each in kept.tidbits if "pore" in each.definition] == [stoma.origin]
    assert kept.tidbit(stoma.origin).definition == sentence
    assert [each for each in dropped.tidbits if "pore" in each.definition] == []


def test_a_reworded_sentence_in_an_unspaced_script_is_followed():
    text = "光合作用是植物利用光能制造养分的过程。叶绿素是吸收光能的绿色色素。"
    prose = replace(content_for(text, "prose"), tidbits=(TidbitDraft("m", "x", "y", ((19, 33),)),))
    after = content_for(text.replace("吸收光能的", "能吸收阳光的"), "prose")

    assert after.quote(Relocation(prose, after).tidbits["m"]) == "叶绿素是能吸收阳光的绿色色素。"
