"""Cuts a text into chapters and pages."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from apps.lessons.reading.prose import is_prose, paragraphs_of
from apps.material.files.chapters import chapters_in
from apps.material.files.values import Chapter, Material, UnreadableError
from apps.material.sentences import sentences_of
from apps.material.spans import Span, lines_of
from apps.material.words import words_of

from .layout import LAYOUT, Layout, Paragraph, Range, Word
from .lemmas import Lemmas
from .limits import MAX_CHAPTERS, MAX_PAGES

WORDS_PER_PAGE = 250
MAX_CHARACTERS_PER_PAGE = 4000
MAX_SENTENCE_LENGTH = 1500
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")

Block = tuple[str, Range | None]
"""A paragraph or, with its times, a subtitle."""


@dataclass
class PageDraft:
    text: str = ""
    layout: Layout = field(default_factory=lambda: Layout([], [], []))

    def add(self, sentence: str, words: Sequence[Word], paragraph: Paragraph | None) -> None:
        """Given a `paragraph`, it begins one. Its words' places count from the sentence's start."""
        self.text += "\n\n" if paragraph and self.text else ""
        start, paragraphs = len(self.text), self.layout.paragraphs
        self.text += sentence
        if paragraph:
            paragraphs.append(paragraph._replace(start=start))
        paragraphs[-1] = paragraphs[-1]._replace(end=len(self.text))
        self.layout.sentences.append(Range(start, start + len(sentence.rstrip())))
        self.layout.words.extend(Word(start + w.start, start + w.end, w.lemma) for w in words)

    @property
    def is_full(self) -> bool:
        return len(self.layout.words) >= WORDS_PER_PAGE or len(self.text) > MAX_CHARACTERS_PER_PAGE


@dataclass(frozen=True)
class ChapterDraft:
    title: str
    pages: list[dict[str, object]]
    """The fields of each `Page`."""
    lemmas: Counter[str]
    word_count: int


def chapters_from(
    material: Material, language: str, report: Callable[[float], object]
) -> list[ChapterDraft]:
    """The words are split twice, since keeping them all would take many times the text's memory."""
    chapters = material.chapters or chapters_in(material.text) or (Chapter("", material.text),)
    if len(chapters) > MAX_CHAPTERS:
        raise UnreadableError(f"This text has more than {MAX_CHAPTERS:,} chapters; split it up.")
    parts: list[tuple[str, list[Block]]] = [(c.title, _blocks(c.text, language)) for c in chapters]
    if material.cues:
        parts = [("", [(cue.text, Range(cue.start, cue.end)) for cue in material.cues])]
    lemmas, done = Lemmas(language, names=(material.author or "").split()), 0

    def reported(blocks: list[Block]) -> Iterator[Block]:
        nonlocal done
        for block in blocks:
            report(min((done := done + len(block[0])) / (2 * len(material.text)), 1))
            yield block

    for _, blocks in parts:
        for text, _ in reported(blocks):
            for sentence in _sentences(text, language):
                lemmas.observe(list(words_of(sentence, language)))
    drafts = [_chapter(title, reported(blocks), lemmas) for title, blocks in parts if blocks]
    if sum(len(each.pages) for each in drafts) > MAX_PAGES:
        raise UnreadableError(f"This text would have more than {MAX_PAGES:,} pages; split it up.")
    return drafts


def _blocks(text: str, language: str) -> list[Block]:
    """Verse keeps its line ends. Prose loses those that a margin made."""
    lines = lines_of(text)
    if is_prose(lines) and any(line.gap == 0 for line in lines[1:]):
        return [(each.text, None) for each in paragraphs_of(text, lines, language)]
    return [(each.strip(), None) for each in re.split(r"\n\s*\n", text) if each.strip()]


def _sentences(text: str, language: str) -> Iterator[str]:
    """With the space after each, so that together they are the text."""
    starts = [each.start for each in sentences_of(text, language, 0, len(text))][1:]
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        position = start
        while end - position > MAX_SENTENCE_LENGTH:
            space = text.rfind(" ", position + 1, position + MAX_SENTENCE_LENGTH)
            cut = space + 1 if space > 0 else position + MAX_SENTENCE_LENGTH
            yield text[position:cut]
            position = cut
        yield text[position:end]


def _chapter(title: str, blocks: Iterator[Block], lemmas: Lemmas) -> ChapterDraft:
    pages, counts, word_count = [], Counter[str](), 0
    for page in _pages(blocks, lemmas):
        own = [word.lemma for word in page.layout.words if word.lemma]
        counts.update(own)
        word_count += len(page.layout.words)
        layout = LAYOUT.dump_python(page.layout, mode="json")
        listed = f" {' '.join(dict.fromkeys(own))} "
        pages.append({"text": page.text, "stored_layout": layout, "lemmas": listed})
    return ChapterDraft(title, pages, counts, word_count)


def _without_addresses(sentence: str) -> str:
    """Blanked, so that every word keeps its place."""
    return _ADDRESS.sub(lambda found: " " * len(found[0]), sentence)


def _pages(blocks: Iterator[Block], lemmas: Lemmas) -> Iterator[PageDraft]:
    """A page ends with a sentence, and never inside a subtitle."""
    page = PageDraft()
    for text, shown in blocks:
        for number, sentence in enumerate(_sentences(text, lemmas.language)):
            if page.is_full and not (shown and number):
                yield page
                page = PageDraft()
            spans: list[Span] = list(words_of(_without_addresses(sentence), lemmas.language))
            words = [
                Word(s.start, s.end, lemmas.of(s, opens_sentence=s is spans[0])) for s in spans
            ]
            page.add(sentence, words, None if number and page.text else Paragraph(0, 0, shown))
    yield page
