"""Where a track's words come from, in order: its pack or, with none, its bundle."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel

from apps.content.drafts import ItemDraft
from apps.lexicon.models import Pack, Word
from apps.lexicon.queries import (
    NEVER_AGAIN,
    LastSeen,
    choose_sentence,
    credit_for,
    look_up,
    meanings_of,
    wordings_of,
)
from apps.material.lemmas import lemma_of
from apps.material.words import words_of

from .bundles import Bundle, Level, Sentence
from .headwords import headword_of
from .knowledge import entry_key
from .models import Track

LEMMAS_PER_QUERY = 2000


@dataclass(frozen=True)
class Entry:
    lemma: str
    rank: int
    word: str
    """As a card shows it."""
    meaning: str
    reading: str = ""
    part: str = ""
    note: str = ""


class Token(BaseModel):
    start: int
    end: int
    lemma: str | None
    meaning: str = ""
    is_new: bool = False


class Example(BaseModel):
    """A sentence that has a word, with all that asking it takes."""

    text: str
    wordings: list[str]
    """It, and the others that are translated as it is."""
    translations: list[str]
    """A book's sentence has none."""
    tokens: list[Token]
    place: int
    """Of the word's own token."""
    is_seen: bool
    credit: str = ""

    @property
    def form(self) -> str:
        return self.text_of(self.tokens[self.place])

    def text_of(self, token: Token) -> str:
        return self.text[token.start : token.end]


class WordList(ABC):
    language: str
    meanings_in: str
    pack: Pack | None = None

    @property
    @abstractmethod
    def size(self) -> int:
        """Its highest rank."""

    @abstractmethod
    def lemmas(self, first_rank: int = 1) -> Iterator[tuple[int, str]]:
        """Those that can be taught, with their ranks, in order."""

    @abstractmethod
    def entries(self, first_rank: int, count: int) -> list[Entry]: ...

    @abstractmethod
    def find(self, word: str) -> Entry | None:
        """For a card's side."""

    @abstractmethod
    def example(
        self, entry: Entry, known: Container[str], last_seen: LastSeen, *, again: bool = False
    ) -> Example | None:
        """The arguments are as in `choose_sentence`."""

    def credit(self, entry: Entry) -> str:
        return ""

    def next_new(self, known: Container[str]) -> Entry | None:
        rank = next((rank for rank, lemma in self.lemmas() if lemma not in known), None)
        return None if rank is None else self.entries(rank, 1)[0]

    def draft(self, entry: Entry, example: Example | None = None) -> ItemDraft:
        """A card keeps its own copy of the meaning and the sentence, and so of their credit."""
        lines = [example.text, example.translations[0]] if example else []
        credit = example.credit if example else self.credit(entry)
        notes = "\n".join(filter(None, [entry.note, *lines, credit]))
        return ItemDraft(entry.word, entry.meaning, entry.reading, notes=notes)


class PackWords(WordList):
    pack: Pack

    def __init__(self, pack: Pack) -> None:
        self.pack, self.language, self.meanings_in = pack, pack.language, pack.into
        self.taught = pack.words.filter(rank__isnull=False).exclude(meaning="").order_by("rank")
        self._words: dict[str, Word] = {}

    @cached_property
    def size(self) -> int:
        return self.taught.values_list("rank", flat=True).last() or 0

    def lemmas(self, first_rank: int = 1) -> Iterator[tuple[int, str]]:
        rows = self.taught.values_list("rank", "lemma")
        for start in range(first_rank, self.size + 1, LEMMAS_PER_QUERY):
            found = rows.filter(rank__gte=start, rank__lt=start + LEMMAS_PER_QUERY)
            yield from ((rank or 0, lemma) for rank, lemma in found)

    def entries(self, first_rank: int, count: int) -> list[Entry]:
        return [self.entry_of(word) for word in self.taught.filter(rank__gte=first_rank)[:count]]

    def find(self, word: str) -> Entry | None:
        """A headword stands for itself, though it may also be a form of another word."""
        headword = headword_of(word, self.language)
        found = [each for each in look_up(self.pack, headword) if each.meaning]
        found.sort(key=lambda each: each.lemma != headword)
        return self.entry_of(found[0]) if found else None

    def entry_of(self, word: Word) -> Entry:
        self._words[word.lemma] = word
        part = word.senses[0].part if word.stored_senses else ""
        return Entry(word.lemma, word.rank or 0, word.lemma, word.meaning, word.reading, part)

    def credit(self, entry: Entry) -> str:
        return credit_for(self.pack, words=[self._words[entry.lemma]])

    def example(
        self, entry: Entry, known: Container[str], last_seen: LastSeen, *, again: bool = False
    ) -> Example | None:
        word = self._words[entry.lemma]
        choice = choose_sentence(self.pack, word, known=known, last_seen=last_seen, again=again)
        if choice is None:
            return None
        sentence, tokens = choice.sentence, choice.sentence.tokens
        meanings = meanings_of(self.pack, {each.lemma for each in tokens if each.lemma})
        return Example(
            text=sentence.text,
            wordings=wordings_of(self.pack, sentence),
            translations=sentence.translations,
            tokens=[
                Token(
                    start=each.start,
                    end=each.end,
                    lemma=each.lemma,
                    meaning=meanings.get(each.lemma or "", ""),
                    is_new=each.lemma in choice.unknown,
                )
                for each in tokens
            ],
            place=[each.lemma for each in tokens].index(word.lemma),
            is_seen=choice.is_seen,
            credit=credit_for(self.pack, words=[word], sentence=sentence),
        )


class BundleWords(WordList):
    meanings_in = "en"

    def __init__(self, bundle: Bundle, level: Level) -> None:
        self.bundle, self.level, self.language = bundle, level, bundle.code

    @cached_property
    def _entries(self) -> list[Entry]:
        return [
            Entry(
                headword_of(w.word, self.language), rank, w.word, w.meaning, w.reading, "", w.note
            )
            for rank, w in enumerate(self.bundle.words, start=1)
        ]

    @cached_property
    def _by_key(self) -> dict[str, Entry]:
        return {entry_key(each.word, self.language): each for each in reversed(self._entries)}

    @property
    def size(self) -> int:
        return len(self.bundle.words)

    def lemmas(self, first_rank: int = 1) -> Iterator[tuple[int, str]]:
        return ((each.rank, each.lemma) for each in self._entries[first_rank - 1 :])

    def entries(self, first_rank: int, count: int) -> list[Entry]:
        return self._entries[first_rank - 1 :][:count]

    def find(self, word: str) -> Entry | None:
        spelt_so = (each for each in self._entries if each.word == word)
        return next(spelt_so, None) or self._by_key.get(entry_key(word, self.language))

    def example(
        self, entry: Entry, known: Container[str], last_seen: LastSeen, *, again: bool = False
    ) -> Example | None:
        key = self.bundle.words[entry.rank - 1].key
        factors = [each for each in self.bundle.factors if each.level.rank <= self.level.rank]
        sentences = [s for factor in factors for s in factor.sentences if key in s.words]
        seen = last_seen([each.translation for each in sentences])
        sentences = [each for each in sentences if seen.get(each.translation, 0) < NEVER_AGAIN]
        sentences.sort(key=lambda each: seen.get(each.translation, 0))
        examples = (self._example(entry, each, known, seen) for each in sentences)
        return next(filter(None, examples), None)

    def _example(
        self, entry: Entry, sentence: Sentence, known: Container[str], seen: Container[str]
    ) -> Example | None:
        """None where the word cannot be told in the sentence, as a phrase cannot."""
        tokens, places = [], []
        for place, span in enumerate(words_of(sentence.translation, self.language)):
            lemma = lemma_of(span, self.language)
            keys = [entry_key(each, self.language) for each in (span.text, lemma)]
            if entry_key(entry.lemma, self.language) in keys:
                places.append(place)
            listed = self._by_key.get(keys[1])
            token = Token(start=span.start, end=span.end, lemma=lemma)
            if listed and place not in places:
                token.meaning, token.is_new = listed.meaning, lemma not in known
            tokens.append(token)
        if not places:
            return None
        return Example(
            text=sentence.translation,
            wordings=list(sentence.answers),
            translations=list(sentence.english_wordings),
            tokens=tokens,
            place=places[0],
            is_seen=sentence.translation in seen,
        )


def word_list_of(track: Track) -> WordList | None:
    """A pack with no translated sentences has no order to teach in."""
    if track.pack and (words := PackWords(track.pack)).size:
        return words
    return BundleWords(track.bundle, Level(track.level)) if track.bundle.words else None
