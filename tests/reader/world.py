from django.utils import timezone

from apps.reader.layout import LAYOUT, Layout, Paragraph, Range, Word


def populate(learner):
    """Built by hand, since reading a file would load the lemmatiser for every test."""
    book = learner.books.create(
        title="SECRET book", language="el", word_count=1, page_count=1, opened_at=timezone.now()
    )
    chapter = book.chapters.create(title="SECRET chapter", first_page=1, lemmas={"SECRET": 1})
    layout = Layout([Paragraph(0, 7)], [Range(0, 7)], [Word(0, 6, "SECRET")])
    page = book.pages.create(
        chapter=chapter,
        number=1,
        text="SECRET.",
        stored_layout=LAYOUT.dump_python(layout, mode="json"),
        lemmas=" SECRET ",
    )
    page.saved_words.create(item=learner.items.get(front="SECRET καφές"), first=0, last=0)
    page.explanations.create(start=0, run=learner.runs.first())
