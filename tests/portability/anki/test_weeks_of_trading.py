"""Random edits and reviews on both sides, with a trade each week that may go wrong."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.operations.items import add_items
from apps.notes.rendering.variants import ordinal_of
from apps.notes.sources import source_of
from tests.factories import delete, empty_the_bin, make_deck, standing_reviews
from tests.portability.anki.trading import conflicts

WEEKS = 4
STEPS_PER_WEEK = 14


class Month:
    """Every edit writes a word of its own, which must last until a side that has it removes it.

    A note is known by its first field's first word, which no edit touches.
    """

    def __init__(self, trading, seed):
        self.trading, self.random, self._numbers = trading, Random(seed), count()
        self.deck = make_deck(trading.learner, [], scheduler="fsrs")
        self.words, self.tags = {}, {}
        self.reviews, self.deleted, self.dropped = Counter(), set(), set()
        self.from_anki, self.from_mnemo = [], []

    def word(self):
        return f"w{next(self._numbers)}x"

    def item(self, key):
        return next((item for item in Item.objects.all() if key in item.search_text), None)

    def note(self, key):
        found = self.trading.col.find_notes(key)
        return self.trading.there(key) if found else None

    def add(self):
        key, back = self.word(), self.word()
        self.words[key], self.tags[key] = {back}, set()
        kind = self.random.choice(["Basic", "Basic (and reversed card)", "Cloze", "", ""])
        if kind:
            front = f"{key} {{{{c1::gap}}}}" if kind == "Cloze" else key
            self.trading.add_there(front, back, type=kind, deck=self.deck.name)
        else:
            add_items(deck=self.deck, drafts=[ItemDraft(key, back)], now=self.trading.wait())

    def rewritten(self, key, texts):
        """The place of a field, and its new text."""
        place, word = self.random.randrange(2), self.word()
        self.words[key].add(word)
        if place == 0 or self.random.random() < 0.3:
            return place, f"{texts[place]} {word}"
        self.words[key] -= set(texts[place].replace("<br>", " ").split())
        return place, word

    def retagged(self, key, tags):
        if tags and self.random.random() < 0.4:
            gone = self.random.choice(sorted(tags))
            self.tags[key].discard(gone)
            self.dropped.add(gone)
            return [tag for tag in tags if tag != gone]
        self.tags[key].add(tag := self.word())
        return [*tags, tag]

    def step_there(self, key):
        if (note := self.note(key)) is None:
            return
        match self.random.choice(["field", "tag", "review"]):
            case "field":
                place, text = self.rewritten(key, note.fields)
                self.trading.edit_there(note, **{note.keys()[place]: text})
            case "tag":
                self.trading.edit_there(note, tags=self.retagged(key, note.tags))
            case "review":
                card = self.random.choice(note.cards())
                self.trading.review_there(card, self.random.randint(1, 4))
                self.reviews[key, card.ord] += 1

    def step_here(self, key):
        if (item := self.item(key)) is None:
            return
        match self.random.choices(["field", "tag", "review", "delete"], [5, 5, 5, 0.5])[0]:
            case "field":
                source = source_of(item)
                place, text = self.rewritten(key, source.texts)
                self.trading.edit_here(item, **{source.note_type.fields[place]: text})
            case "tag":
                self.trading.edit_here(item, Tags=" ".join(self.retagged(key, item.tag_list)))
            case "review":
                card = self.random.choice(item.cards.order_by("id"))
                self.trading.review_here(card, self.random.randint(1, 4))
                self.reviews[key, ordinal_of(card.variant)] += 1
            case "delete":
                delete(Item.objects.filter(pk=item.pk))
                self.deleted.add(key)
                if self.random.random() < 0.5:
                    empty_the_bin(self.trading.learner)

    def step(self):
        if len(self.words) < 3 or self.random.random() < 0.08:
            self.add()
        else:
            step = self.random.choice([self.step_here, self.step_there])
            step(self.random.choice(list(self.words)))

    def trade(self):
        """In either order. A package may be forgotten, be late, come twice or be an old one."""
        trading = self.trading
        ways = [
            (trading.from_anki, trading.to_mnemo, self.from_anki),
            (trading.from_mnemo, trading.to_anki, self.from_mnemo),
        ]
        for export, take, made in self.random.sample(ways, 2):
            made.append(export())
            if self.random.random() < 0.3:
                self.step()
            if self.random.random() < 0.8:
                take(made[-1])
            if self.random.random() < 0.3:
                take(self.random.choice(made))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_on_either_side(trading, seed):
    month = Month(trading, seed)
    for _ in range(WEEKS):
        for _ in range(STEPS_PER_WEEK):
            month.step()
        month.trade()
        trading.wait(hours=120)
    trading.trade()

    asked = " ".join(f"{ours} {theirs}" for _, ours, theirs in conflicts())
    assert Item.objects.count() == len(month.words.keys() - month.deleted)
    for key in month.words.keys() - month.deleted:
        item, note = month.item(key), month.note(key)
        assert source_of(item).texts[:2] == tuple(note.fields[:2])
        assert sorted(item.tag_list) == sorted(note.tags)
        held = f"{note.fields} {asked}"
        assert [word for word in month.words[key] if word not in held] == []
        assert [tag for tag in month.tags[key] if tag not in f"{item.tags} {asked}"] == []
        assert [tag for tag in month.dropped & set(item.tag_list) if tag not in asked] == []
        for card in item.cards.all():
            assert len(standing_reviews(card)) == month.reviews[key, ordinal_of(card.variant)]

    before = list(Card.objects.values_list("sequence", "item__search_text"))
    assert not trading.to_anki().updated
    trading.to_mnemo()
    assert list(Card.objects.values_list("sequence", "item__search_text")) == before
