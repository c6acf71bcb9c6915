from functools import cached_property
from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.accounts.languages import MAX_CODE_LENGTH
from apps.accounts.models import Learner
from apps.content.models import Item
from apps.content.models.bin import Binnable, OutsideBin, bin_index
from apps.lexicon.models import Pack
from apps.lexicon.queries import pack_of
from apps.llm.models import GenerationRun
from apps.tracks.models import pack_languages

from .layout import LAYOUT, Layout
from .limits import MAX_TITLE_LENGTH


class Book(Binnable):
    """Any text on the shelf. What its reader knows is in their cards, and not here."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="books")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    author = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    language = models.CharField(max_length=MAX_CODE_LENGTH)
    has_times = models.BooleanField(default=False, help_text="It is subtitles.")
    word_count = models.PositiveIntegerField()
    page_count = models.PositiveIntegerField()
    place = models.PositiveIntegerField(default=0, help_text="The page last opened, if any.")
    opened_at = models.DateTimeField(help_text="Or added.")

    objects = OutsideBin["Book"]()
    with_bin = models.Manager["Book"]()

    class Meta:
        indexes = [bin_index("book_in_bin")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("reader:book", args=[self.uuid])

    def url_of_page(self, number: int) -> str:
        return f"{self.get_absolute_url()}?page={number}"

    @property
    def meanings_in(self) -> str:
        return pack_languages(self.owner, self.language).into

    @cached_property
    def pack(self) -> Pack | None:
        return pack_of(self.language, self.meanings_in)


class Chapter(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    book = models.ForeignKey(Book, models.CASCADE, related_name="chapters")
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    first_page = models.PositiveIntegerField()
    lemmas = models.JSONField(blank=True, help_text="How often it uses each. Names are left out.")

    class Meta:
        ordering = ["first_page"]

    def __str__(self) -> str:
        return self.title or "The beginning"


class Page(models.Model):
    """A few hundred words, split and lemmatised once, so that no page reads the rest."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    book = models.ForeignKey(Book, models.CASCADE, related_name="pages", db_index=False)
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="pages")
    number = models.PositiveIntegerField()
    text = models.TextField()
    stored_layout = models.JSONField(help_text="A `Layout`.")
    lemmas = models.TextField(blank=True, help_text="Each once, with a space on either side.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book", "number"], name="page_once")]

    def __str__(self) -> str:
        return f"Page {self.number}"

    def get_absolute_url(self) -> str:
        return self.book.url_of_page(self.number)

    @cached_property
    def layout(self) -> Layout:
        return LAYOUT.validate_python(self.stored_layout)


class SavedWord(models.Model):
    """Where in a book an item's word was met. The item keeps its own copy of the sentence."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="saved_words")
    page = models.ForeignKey(Page, models.CASCADE, related_name="saved_words", db_index=False)
    first = models.PositiveIntegerField(help_text="The number of a word on the page.")
    last = models.PositiveIntegerField(help_text="Another, for a phrase.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "item"], name="saved_once_a_page")]

    def __str__(self) -> str:
        return f"{self.item} on {self.page}"


class Explanation(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="explanations", db_index=False)
    start = models.PositiveIntegerField(help_text="Of its sentence, in the page's text.")
    run = models.ForeignKey(GenerationRun, models.RESTRICT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "start"], name="explained_once")]

    def __str__(self) -> str:
        return f"Explanation on {self.page}"
