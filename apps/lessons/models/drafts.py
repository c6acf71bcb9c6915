from dataclasses import replace
from uuid import uuid4

from django.db import models
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.jobs.models import Job, StoredFile
from apps.lessons.creation.limits import MAX_FILE_NAME_LENGTH
from apps.lessons.creation.values import LessonContent, Pairing, Preview, TidbitDraft
from apps.llm.models import GenerationRun
from apps.material.files.values import Material

from .lessons import Form, Lesson

_CONTENT = TypeAdapter(LessonContent)
_MATERIAL = TypeAdapter(Material)
_TIDBITS = TypeAdapter(tuple[TidbitDraft, ...])
_PAIRINGS = TypeAdapter(tuple[Pairing, ...])


class Draft(models.Model):
    """A lesson, or a new text for one, on its way from the material to the preview."""

    class Kind(models.TextChoices):
        TEXT = "text", "Paste text"
        URL = "url", "Web page"
        FILE = "file"
        VOICE = "voice", "Voice memo"
        TOPIC = "topic", "Just a topic"

    class Stage(models.TextChoices):
        TRANSCRIBING = "transcribing"
        READING = "reading"
        CHOOSING = "choosing"
        FINDING = "finding"
        WRITING = "writing"
        PREVIEW = "preview"
        SAVED = "saved"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="lesson_drafts")
    lesson = models.ForeignKey(
        Lesson,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="drafts",
        help_text="The lesson that it revises, or that it became.",
    )
    name = models.CharField(max_length=MAX_DECK_NAME_LENGTH, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    given = models.TextField(blank=True, help_text="The paste, address, transcript or topic.")
    file_name = models.CharField(max_length=MAX_FILE_NAME_LENGTH, blank=True)
    file = models.ForeignKey(
        StoredFile,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Deleted once it is text.",
    )

    text = models.TextField(blank=True)
    declared = models.JSONField(default=dict, blank=True, help_text="Its title, author and marks.")
    detected = models.CharField(max_length=200, blank=True, help_text="How it read, in words.")
    form = models.CharField(max_length=10, choices=Form, blank=True)
    use_model = models.BooleanField(default=False)
    tuning = models.JSONField(default=dict, blank=True, help_text="Further fields of the lesson.")

    found = models.JSONField(default=dict, blank=True, help_text="Its content, less the text.")
    found_in = models.TextField(blank=True, help_text="The text of that content, if since edited.")
    ranked = models.JSONField(default=list, blank=True, help_text="All found by rule, best first.")
    dropped = models.JSONField(default=list, blank=True, help_text="Origins of tidbits.")
    edited = models.JSONField(default=list, blank=True, help_text="Origins of tidbits.")
    pairings = models.JSONField(default=list, blank=True, help_text="Of reworded passages.")
    based_on = models.CharField(
        max_length=64, blank=True, help_text="A digest of the lesson that it revises, as it was."
    )
    pieces = models.JSONField(default=list, blank=True, help_text="Ranges to give to the model.")
    pieces_done = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0, help_text="Tidbits with a false quote.")
    run = models.ForeignKey(GenerationRun, models.RESTRICT, null=True, blank=True, related_name="+")
    transcription = models.ForeignKey(
        GenerationRun, models.RESTRICT, null=True, blank=True, related_name="+"
    )

    stage = models.CharField(max_length=12, choices=Stage)
    updated_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name or self.file_name or "Untitled lesson"

    @property
    def material(self) -> Material:
        return _MATERIAL.validate_python(self.declared | {"text": self.text})

    @material.setter
    def material(self, material: Material) -> None:
        self.text = material.text
        kept = {"title", "author", "marks"}
        self.declared = _MATERIAL.dump_python(material, mode="json", include=kept)

    @property
    def ranking(self) -> tuple[TidbitDraft, ...]:
        return _TIDBITS.validate_python(self.ranked)

    @ranking.setter
    def ranking(self, tidbits: tuple[TidbitDraft, ...]) -> None:
        self.ranked = _TIDBITS.dump_python(tidbits, mode="json", exclude_defaults=True)

    @property
    def content(self) -> LessonContent:
        return replace(_CONTENT.validate_python(self.found), text=self.found_in or self.text)

    @content.setter
    def content(self, content: LessonContent) -> None:
        self.found = _CONTENT.dump_python(replace(content, text=""), mode="json")
        self.found_in = "" if content.text == self.text else content.text

    @property
    def preview(self) -> Preview:
        pairings = _PAIRINGS.validate_python(self.pairings)
        return Preview(self.content, frozenset(self.dropped), pairings, frozenset(self.edited))

    @preview.setter
    def preview(self, preview: Preview) -> None:
        self.content = preview.content
        self.dropped, self.edited = sorted(preview.dropped), sorted(preview.edited)
        self.pairings = _PAIRINGS.dump_python(preview.pairings, mode="json")

    def save_preview(self, preview: Preview) -> None:
        self.preview = preview
        self.save(update_fields=["found", "dropped", "edited", "pairings"])

    @property
    def needs_reader(self) -> bool:
        return self.stage in (self.Stage.READING, self.Stage.FINDING)

    @property
    def awaited_run(self) -> GenerationRun | None:
        return self.run if self.stage in (self.Stage.TRANSCRIBING, self.Stage.WRITING) else None

    @property
    def is_in_progress(self) -> bool:
        return Job.objects.about(self.awaited_run or self).unfinished().exists()
