"""An item of any kind as material for repair: what it says, and the ways it can be asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from apps.accounts.languages import language_name
from apps.content.models import Direction, Item
from apps.content.wording import shortened
from apps.lessons.exercises.gaps import blanked
from apps.memory.models import Card
from apps.memory.sides import Side, Sides, item_sides, sides_of
from apps.practice.exercises.typed import LONGEST_TYPED_ANSWER
from apps.tracks.bundles import Bundle, Factor, Sentence
from apps.tracks.gaps import Gaps, gaps_in
from apps.tracks.models import curated_bundles

MOST_EXAMPLES = 3
MAX_SENTENCES = 4
LONGEST_NAME = 60
BETWEEN_FORMS = " … "


@dataclass(frozen=True)
class Question:
    sides: Sides
    asks: str
    """What kind of answer is wanted, such as "The German for it"."""
    free: bool = False
    """Whether wordings that the checker cannot know are right too."""
    gaps: Gaps | None = None
    meaning: str = ""
    """The English of a sentence with gaps, without which several forms would fit."""

    @property
    def typeable(self) -> bool:
        return len(self.sides.answer.text) <= LONGEST_TYPED_ANSWER


@dataclass(frozen=True)
class Subject:
    name: Side
    meaning: Side
    questions: list[Question]
    """The usual one first."""
    contrasts: list[Question]
    """Those whose answers set it apart from others of its kind."""
    note: str = ""
    excerpt: str = ""
    examples: list[tuple[Side, Side]] = field(default_factory=list)
    is_grammar: bool = False


def name_of(item: Item, native_language: str) -> Side:
    """What the learner calls it: for a word, the side that is not in their own language."""
    name, meaning = _name_first(item, native_language)
    return Side(shortened(name.text or meaning.text, LONGEST_NAME), name.language, name.reading)


def meaning_of(item: Item, native_language: str) -> Side:
    return _name_first(item, native_language)[1]


def _name_first(item: Item, native_language: str) -> tuple[Side, Side]:
    front, back = item_sides(item)
    is_turned = item.kind == Item.Kind.WORD and front.language == native_language != back.language
    return (back, front) if is_turned else (front, back)


def subject_of(card: Card, native_language: str) -> Subject:
    item = card.item
    if found := factor_of(item):
        return grammar_subject(*found)
    name = name_of(item, native_language)
    is_tidbit = item.kind == Item.Kind.TIDBIT
    questions = _tidbit_questions(item) if is_tidbit else _word_questions(card)
    questions = [each for each in questions if each.sides.answer.text]
    citation = item.citations.resolving().with_excerpts().first() if is_tidbit else None
    return Subject(
        name=name,
        meaning=meaning_of(item, native_language),
        questions=questions,
        contrasts=questions,
        note=item.notes_and_hooks,
        excerpt=vars(citation)["excerpt"] if citation else "",
        examples=[] if is_tidbit else _sentences_with(name),
    )


def factor_of(item: Item) -> tuple[Bundle, Factor] | None:
    if item.kind != Item.Kind.FACTOR:
        return None
    _, language, key = item.origin.split(":")
    bundle = curated_bundles().get(language)
    factor = bundle and next((each for each in bundle.factors if each.key == key), None)
    return (bundle, factor) if bundle and factor else None


def grammar_subject(bundle: Bundle, factor: Factor, sentences: Sequence[Sentence] = ()) -> Subject:
    """From those sentences, or else the first few. The rest are kept for a check."""
    questions, contrasts, examples = [], [], []
    for sentence in sentences or factor.sentences[:MAX_SENTENCES]:
        english = Side(sentence.english, "en")
        foreign = Side(sentence.translation, bundle.code, sentence.reading)
        sides = Sides(english, foreign, sentence.translations[1:])
        questions.append(Question(sides, f"Translate into {bundle.name}", free=True))
        contrasts.append(_grammar_contrast(sentence, bundle) or Question(sides, "Which says this?"))
        examples.append((foreign, english))
    return Subject(
        name=Side(factor.name, "en"),
        meaning=Side(factor.explanation, "en"),
        questions=questions,
        contrasts=contrasts[::-1][:MOST_EXAMPLES],  # Starting with one that is not an example.
        examples=examples[:MOST_EXAMPLES],
        is_grammar=True,
    )


def _grammar_contrast(sentence: Sentence, bundle: Bundle) -> Question | None:
    gaps = gaps_in(sentence, bundle.code)
    if gaps is None:
        return None
    forms = Side(BETWEEN_FORMS.join(gaps.forms), bundle.code)
    sides = Sides(Side(gaps.blanked, bundle.code), forms)
    return Question(sides, "Which completes it?", gaps=gaps, meaning=sentence.english)


def _word_questions(card: Card) -> list[Question]:
    own, item = sides_of(card), card.item
    if card.variant not in Direction.values:
        return [Question(own, "The answer")]
    is_reverse = card.variant == Direction.REVERSE
    turned = Sides(
        own.answer, own.prompt, tuple(item.accepted if is_reverse else item.accepted_fronts)
    )
    return [_asking(own, for_front=is_reverse), _asking(turned, for_front=not is_reverse)]


def _asking(sides: Sides, *, for_front: bool) -> Question:
    if sides.answer.language not in ("", sides.prompt.language):
        return Question(sides, f"The {language_name(sides.answer.language)} for it")
    return Question(sides, "The word for it" if for_front else "What it means")


def _tidbit_questions(item: Item) -> list[Question]:
    concept, definition = item_sides(item)
    gapped = blanked(definition.text, concept.text)
    prompt = Side(gapped, definition.language)
    asks = "The word for it" if gapped == definition.text else "The missing word"
    return [
        Question(Sides(prompt, concept, tuple(item.accepted_fronts)), asks),
        Question(Sides(concept, definition, tuple(item.accepted)), "What the text says", free=True),
    ]


def _sentences_with(word: Side) -> list[tuple[Side, Side]]:
    bundle = curated_bundles().get(word.language)
    if bundle is None:
        return []
    keys = {each.key for each in bundle.words if each.word == word.text}
    return [
        (Side(sentence.translation, bundle.code), Side(sentence.english, "en"))
        for sentence in bundle.sentences
        if keys & set(sentence.words)
    ][:MOST_EXAMPLES]
