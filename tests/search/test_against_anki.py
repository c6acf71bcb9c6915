"""Anki's own library and Mnemo search one collection, and must find the same cards."""

from random import Random

import pytest
from anki.errors import SearchError as AnkiSearchError
from django.utils import timezone

from apps.content import word_index
from apps.notes.rendering.variants import ordinal_of
from apps.search.queries import SearchError, find_cards, find_items, find_word_ids, found_cards_of

WORDS = (
    *("dog", "Dog", "dogma", "hot dog", "cat", "cut", "catalogue", "a_b", "axb", "a*b", "50%"),
    *("3:4", "-ing", "(to) go", 'say "hi"', "back\\slash", "or", "学校", "C++", "it's"),
)
DECKS = ("Lang", "Lang::German", "Lang::German::Verbs A1", "Language", "Bio_1", "Biox1", "Été")
TAGS = ("exam1", "Exam1::heart", "exam10", "u::v::w", "p_q", "pxq", "p", "q", "Übung", "s*r")
TYPES = ("Basic", "Basic (and reversed card)", "Cloze", "Vocabulary")

TERMS = r"""
dog ; DOG ; og ; "hot dog" ; d*g ; c_t ; ca*gue ; dog*cat ; a_b ; a\_b ; a\*b ; a*b ; 50% ; %
3\:4 ; "-ing" ; \-ing ; "(to)" ; \(to\) ; "say \"hi\"" ; back\\slash ; "or" ; 学 ; C++ ; it's ; *
c1\:\: ; w:dog ; w:cat ; w:do* ; nc:dog ; absent
front:dog ; Front:*dog* ; front:"hot dog" ; "front:hot dog" ; front:c_t ; front:_* ; front:*
back:dog* ; back: ; back:*a\_b* ; front:3\:4 ; front:3:4 ; text:*dog* ; "back extra:_*" ; fr*:cat
word:dog ; "Word:*cat*" ; "hidden note:*dog*" ; "hidden note:" ; *:dog ; meaning:nc:cut ; nofield:x
deck:Lang ; deck:lang::german ; "deck:Lang::German::Verbs A1" ; deck:"lang::german::verbs a1"
deck:German ; deck:*German ; deck:Lang* ; deck:Lang::* ; deck:Bio_1 ; deck:Bio\_1 ; deck:*
deck:été ; deck:_* ; deck:Nowhere ; deck: ; DECK:language
tag:exam1 ; tag:EXAM1::heart ; tag:exam1* ; tag:exam1::* ; tag:heart ; tag:*heart ; tag:u::v
tag:u*w ; tag:p_q ; tag:p\_q ; tag:p*q ; tag:e*m*t ; tag:none ; tag:* ; tag:_* ; tag:übung
tag:s\*r ; tag:_ ; tag: ; "tag:p q" ; tag:*x* ; tag:u::
is:new ; is:due ; is:suspended ; is:learn ; is:review ; flag:0 ; flag:1 ; flag:7
added:0 ; added:1 ; added:2 ; added:10 ; edited:1 ; edited:3 ; introduced:25
rated:1 ; rated:2 ; rated:9 ; rated:9:1 ; rated:30:2 ; rated:9:3 ; rated:30:4 ; rated:9999
prop:rated=-1 ; prop:rated<-8 ; prop:rated>=-8:3
prop:ivl>=10 ; prop:ivl<4 ; prop:ivl=0 ; prop:ivl!=3 ; prop:reps>3 ; prop:reps=0
prop:due=0 ; prop:due=-1 ; prop:due>1 ; prop:due<=-1 ; prop:due!=1
prop:lapses=0 ; prop:lapses>0 ; prop:lapses>=2 ; prop:lapses<2 ; prop:lapses!=1
card:1 ; card:2 ; card:3 ; "card:Card 2" ; card:cloze ; card:card* ; note:basic ; note:basic*
note:Cloze ; note:voc*
"""
WHOLE_SEARCHES = (
    *("", "dog cat", "dog AND cat", "dog OR cat is:new", "(dog)(cat)", 'dog"cat"', "dog\u3000cat"),
    *("--ing", "- dog", "-(dog or cat) -is:new", "card:1 card:2", "-card:1 flag:1"),
)
MISTAKES = (
    *("(dog", "dog)", "()", '"dog', '""', "dog or", "or dog", "dog and or cat", "is:late"),
    *("flag:8", "added:x", "added:-1", "rated:1:5", "prop:ivl", "prop:ivl>1.5", "nid:1,", "nid:x"),
)


def fill(anki, ago, luck):
    models = anki.col.models
    vocabulary = models.new("Vocabulary")
    for name in ("Word", "Meaning", "Hidden note"):
        models.add_field(vocabulary, models.new_field(name))
    template = models.new_template("Recall") | {"qfmt": "{{Word}}", "afmt": "{{Meaning}}"}
    models.add_template(vocabulary, template)
    models.add(vocabulary)

    def text():
        return " ".join(luck.sample(WORDS, luck.choice([1, 1, 2])))

    for number in range(90):
        kind = TYPES[number % len(TYPES)]
        fields = {
            "Basic": (text(), luck.choice([text(), text(), ""])),
            "Cloze": (f"{text()} {{{{c1::{text()}}}}}, {{{{c3::zzz}}}}", luck.choice([text(), ""])),
            "Vocabulary": (text(), text(), luck.choice([text(), ""])),
        }.get(kind, (text(), text()))
        tags = luck.sample(TAGS, luck.randint(0, 3))
        note = anki.add(*fields, type=kind, deck=luck.choice(DECKS), tags=tags)
        age = luck.choice([0, 1, 2, 9, 10, 60])
        added = ago(age) - 10 * number - 10
        for card in note.cards():
            anki.col.db.execute(
                "UPDATE cards SET id = ?, nid = ? WHERE id = ?", added + card.ord, added, card.id
            )
        edited = ago(luck.randint(0, min(age, 4))) // 1000
        anki.col.db.execute("UPDATE notes SET id = ?, mod = ? WHERE id = ?", added, edited, note.id)
    for number, card in enumerate(anki.cards()):
        study(anki, card, lambda days, number=number: ago(days) - number, luck)


def study(anki, card, ago, luck):
    card.flags = luck.choice([0, 0, 0, 1, 2, 7])
    if luck.random() < 0.7:
        days = sorted(luck.sample([40, 30, 24, 20, 9, 8, 3], luck.randint(1, 4)), reverse=True)
        buttons = [luck.randint(1, 4) for _ in days] + [luck.randint(2, 4)]
        last, interval = luck.randint(0, 2), luck.choice([1, 2, 3, 10, 40])
        is_relearning = luck.random() < 0.1
        if is_relearning:
            interval, buttons[-1] = 1, 1
        card.reps, card.lapses = len(buttons), buttons[1:].count(1)
        answers = zip(map(ago, [*days, last]), buttons, strict=True)
        anki.studied(card, answers, due_in=interval - last, interval=interval)
        if is_relearning:
            card.type, card.queue = 3, 3
    if luck.random() < 0.15:
        card.queue = -1
    anki.col.update_card(card)


def random_search(luck, terms, depth=0):
    parts = []
    for place in range(luck.randint(1, 3)):
        if place:
            parts.append(luck.choice(["", "", "or", "OR", "and"]))
        is_group = depth < 2 and luck.random() < 0.25
        part = f"({random_search(luck, terms, depth + 1)})" if is_group else luck.choice(terms)
        parts.append(luck.choice(["", "", "-"]) + part)
    return " ".join(parts)


def cards_in_anki(anki, search):
    ids = ",".join(map(str, anki.col.find_cards(search)))
    return set(map(tuple, anki.col.db.all(f"SELECT nid, ord FROM cards WHERE id IN ({ids})")))


def keys_of(cards):
    return {
        (number, ordinal_of(way)) for number, way in cards.values_list("item__number", "variant")
    }


def test_every_term_and_random_searches_find_the_same_cards(
    anki, ago, run_import, learner, other_learner, monkeypatch
):
    luck = Random(17)
    fill(anki, ago, luck)
    run_import(anki.export())
    run_import(anki.export(), user=other_learner)
    monkeypatch.setattr(word_index, "ITEMS_PER_BATCH", 50)
    word_index.index_some_items(learner.pk)  # Tags are found one way or another.
    now, first, second, *_ = timezone.now(), *anki.col.find_notes("")
    terms = [term.strip() for line in TERMS.strip().splitlines() for term in line.split(" ; ")]
    terms += [f"nid:{first},{second},1", f"mid:{anki.col.models.id_for_name('Cloze')}"]
    searches = [*terms, *WHOLE_SEARCHES, *(random_search(luck, terms) for _ in range(150))]

    expected = {search: cards_in_anki(anki, search) for search in searches}
    assert [s for s in searches if keys_of(find_cards(learner, s, now)) != expected[s]] == []
    assert sum(0 < len(expected[term]) < len(expected[""]) for term in terms) > 0.85 * len(terms)
    for search in searches:
        items = dict(find_items(learner, search, now).values_list("id", "number"))
        assert sorted(items.values()) == sorted({number for number, _ in expected[search]}), search
        assert find_word_ids(learner, search, now) == sorted(items), search
        cards = found_cards_of(learner, search, now, item_ids=list(items))
        assert keys_of(cards) == expected[search], search


def test_what_is_a_mistake_in_anki_is_one_here(anki, learner):
    for search in MISTAKES:
        with pytest.raises(AnkiSearchError):
            anki.col.find_cards(search)
        with pytest.raises(SearchError):
            find_cards(learner, search, timezone.now())


@pytest.mark.one_database
@pytest.mark.parametrize(
    "package", ["anki2-subdecks-cloze", "anki21-all-types-fsrs", "anki21b-chinese-17-fields"]
)
def test_real_packages_decks_tags_and_fields(shared_data, package, anki, run_import, learner):
    anki.take(shared_data / "decks" / f"{package}.apkg")
    run_import(anki.export(media=False))
    types = [each for each in anki.col.models.all() if anki.col.models.use_count(each)]
    searches = [
        *(f'"deck:{deck.name}"' for deck in anki.col.decks.all_names_and_ids()),
        *(f'"tag:{tag}"' for tag in anki.col.tags.all()[:10]),
        *(f'"note:{each["name"]}"' for each in types),
        *(f'"{field["name"]}:_*"' for each in types for field in each["flds"]),
        *("is:new", "is:review", "is:learn", "prop:lapses>0", "rated:9999:1"),
    ]
    found = {search: keys_of(find_cards(learner, search, timezone.now())) for search in searches}
    assert [search for search in searches if found[search] != cards_in_anki(anki, search)] == []
    # An import also suspends the cards that it cannot show.
    suspended = keys_of(find_cards(learner, "is:suspended", timezone.now()))
    assert suspended >= cards_in_anki(anki, "is:suspended")
