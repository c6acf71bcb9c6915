"""Orders a word's senses by how often the translations of its sentences use them."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from textwrap import shorten

from apps.material.language import is_function_word
from apps.material.lemmas import lemma_of
from apps.material.words import base_code, words_of

from ..models import Sense
from ..phrases import Phrase, phrases_of, words_to_match
from .staging import Staging

# A dictionary's own order is evidence too, and gives way only to a clear difference.
STEP = 1.3
SENSES = "SELECT text, part, reading, source FROM meaning WHERE {} ORDER BY source, -score, rowid"
PHRASES_TAUGHT = 3
MIN_SHARE_TAUGHT = 0.2
MAX_MEANING_LENGTH = 100
SENTENCES_PER_GUESS = 30
MIN_SHARE_FOR_GUESS = 0.6
MIN_SHARE_CONFIRMED = 0.15
INFINITIVE_MARKERS = {"en": "to", "de": "zu", "nl": "te", "sv": "att"}
# What a dictionary lacks is often a rare form of some other word, and is better not taught.
MIN_SENTENCES_FOR_GUESS, MIN_SENTENCES_BESIDE_DICTIONARY = 4, 10


class Senses:
    """Show it every sentence with `observe`, and then ask for them `ranked`."""

    def __init__(self, staging: Staging, lemmas: Collection[str]) -> None:
        self._db, self._into, self._lemmas = staging.db, base_code(staging.languages.into), lemmas
        self._language = base_code(staging.languages.language)
        self._found: dict[str, dict[Phrase, int]] = {}
        for lemma in lemmas:
            phrases = [each for sense in self._listed(lemma) for each in self._phrases(sense)]
            if phrases:
                self._found[lemma] = dict.fromkeys(phrases, 0)
        self._total = 0
        self._with_lemma: Counter[str] = Counter()
        self._with_word: Counter[str] = Counter()
        self._confirmed: Counter[str] = Counter()
        self._spelt_as_lemma: defaultdict[str, list[int]] = defaultdict(list)

    def observe(self, number: int, text: str, lemmas: Iterable[str], translation: str) -> set[str]:
        """Returns the lemmas that the translation has a meaning of."""
        if not translation:
            return set()
        words = words_to_match(translation, self._into)
        self._total += 1
        self._with_word.update(words)
        confirmed = set()
        for lemma in lemmas:
            self._with_lemma[lemma] += 1
            found = self._found.get(lemma, {})
            if lemma in text and len(self._spelt_as_lemma[lemma]) < SENTENCES_PER_GUESS:
                self._spelt_as_lemma[lemma].append(number)
            for phrase in filter(words.issuperset, found):
                found[phrase] += 1
                confirmed.add(lemma)
        self._confirmed.update(confirmed)
        return confirmed

    def ranked(self, lemma: str) -> list[Sense]:
        def standing(sense: Sense) -> int:
            uses = [self._uses(lemma, phrase) for phrase in self._phrases(sense)]
            return -math.floor(math.log(max([0, *uses]) + 1, STEP))

        senses = self._listed(lemma)
        return sorted(senses, key=standing) if lemma in self._confirmed else senses

    def to_teach(self, lemma: str, ranked: Sequence[Sense], examples: Sequence[int]) -> str:
        """The few translations that its sentences use most. Empty if nothing gives one."""
        if not ranked:
            enough = MIN_SENTENCES_BESIDE_DICTIONARY if self._found else MIN_SENTENCES_FOR_GUESS
            is_a_word = lemma in self._spelt_as_lemma or not self._found
            return self._guess(lemma, examples) if is_a_word and len(examples) >= enough else ""
        used = dict.fromkeys(filter(None, [self.unlisted(lemma), *self._most_used(lemma, ranked)]))
        return "; ".join(used) or shorten(ranked[0].text, MAX_MEANING_LENGTH, placeholder="…")

    def unlisted(self, lemma: str) -> str:
        """Its usual translation, where the dictionary lacks that, as it may "like" for *gustar*.

        Only sentences that spell the lemma out count, since another form may be another word's.
        """
        sample = self._spelt_as_lemma.get(lemma, [])
        is_explained = self._confirmed[lemma] >= MIN_SHARE_CONFIRMED * self._with_lemma[lemma]
        if is_explained or len(sample) < MIN_SENTENCES_BESIDE_DICTIONARY:
            return ""
        return self._guess(lemma, sample, besides=INFINITIVE_MARKERS.get(self._into, ""))

    def _most_used(self, lemma: str, ranked: Sequence[Sense]) -> list[str]:
        written: dict[Phrase, str] = {}
        for sense in ranked if lemma in self._confirmed else ():
            for phrase, text in self._phrases(sense).items():
                if phrase not in written or written[phrase].lower() == text:
                    written[phrase] = text
        uses = {phrase: self._uses(lemma, phrase) for phrase in written}
        least = MIN_SHARE_TAUGHT * max([0, *uses.values()])
        used = sorted((each for each in uses if uses[each] > least), key=lambda each: -uses[each])
        return [written[phrase] for phrase in used[:PHRASES_TAUGHT]]

    def _guess(self, lemma: str, examples: Sequence[int], besides: str = "") -> str:
        """The word that most of the translations have, and other translations lack."""
        sample = examples[:SENTENCES_PER_GUESS]
        found: Counter[str] = Counter()
        for number in sample:
            rows = self._db.execute("SELECT text FROM translation WHERE sentence = ?", [number])
            spans = words_of(" ".join(text for (text,) in rows), self._into)
            found.update({lemma_of(word, self._into) for word in spans} - {besides})

        def share(word: str) -> float:
            """Of the sentences that would not have had it by chance."""
            chance = self._with_word[word.lower()] / (self._total + 1)
            return (found[word] / len(sample) - chance) / (1 - chance)

        # A verb may always bring "a" or "to" with it, and does not mean that.
        is_particle = is_function_word(lemma, self._language)
        words = [w for w in sorted(found) if is_particle or not is_function_word(w, self._into)]
        best = max(words, key=share, default="")
        return best if best and share(best) >= MIN_SHARE_FOR_GUESS else ""

    def _uses(self, lemma: str, phrase: Phrase) -> float:
        """Beyond what chance would give, since any translation may have "be" or "the"."""
        chance = math.prod(self._with_word[word] / self._total for word in phrase)
        return self._found[lemma][phrase] - chance * self._with_lemma[lemma]

    def _listed(self, lemma: str) -> list[Sense]:
        """A lemma that the sentences write in kana also has the meanings of its other spellings."""
        found = self._db.execute(SENSES.format("headword = ?"), [lemma]).fetchall()
        if lemma in self._lemmas:
            found += self._db.execute(SENSES.format("reading = ? AND reading != ''"), [lemma])
        return [
            Sense(text, part, reading, source, place)
            for place, (text, part, reading, source) in enumerate(dict.fromkeys(found))
        ]

    def _phrases(self, sense: Sense) -> dict[Phrase, str]:
        return phrases_of(sense.text, self._into)
