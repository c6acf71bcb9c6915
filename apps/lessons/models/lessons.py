from django.db import models

from apps.content.models import Deck, Item, SourceRevision


class Form(models.TextChoices):
    POEM = "poem"
    PROSE = "prose"
    LIST = "list", "Term list"


class Goal(models.TextChoices):
    VERBATIM = "verbatim", "Word for word"
    UNDERSTAND = "understand"
    KEY_IDEAS = "key_ideas", "Key ideas"
    EXAM = "exam"


class Hints(models.TextChoices):
    ALWAYS = "always"
    ONCE = "once"
    NEVER = "never"


class Modality(models.TextChoices):
    MIXED = "mixed", "Both"
    TYPING = "typing"
    TAPPING = "tapping"


class Lesson(models.Model):
    """What a deck of tidbits was made from, and how it is to be practised."""

    class Minutes(models.IntegerChoices):
        SHORT = 3, "3 minutes"
        MEDIUM = 5, "5 minutes"
        LONG = 10, "10 minutes"

    class Difficulty(models.IntegerChoices):
        GENTLE = -1
        NORMAL = 0
        HARD = 1

    deck = models.OneToOneField(Deck, models.CASCADE, related_name="lesson")
    revision = models.ForeignKey(
        SourceRevision,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="lessons",
        help_text="The current text. A lesson made from a topic alone has none.",
    )
    form = models.CharField(max_length=10, choices=Form)
    title = models.CharField(max_length=300, blank=True)
    author = models.CharField(max_length=300, blank=True)
    headings = models.TextField(blank=True, help_text="Those of its text, one to a line.")
    goal = models.CharField(max_length=10, choices=Goal)
    minutes = models.PositiveSmallIntegerField(choices=Minutes, default=Minutes.MEDIUM)
    hints = models.CharField(max_length=10, choices=Hints, default=Hints.ONCE)
    difficulty = models.SmallIntegerField(choices=Difficulty, default=Difficulty.NORMAL)
    modality = models.CharField(max_length=10, choices=Modality, default=Modality.MIXED)
    mix = models.JSONField(
        default=dict, blank=True, help_text="Weights from 0 to 5 by template id, over the defaults."
    )
    options = models.JSONField(
        default=dict, blank=True, help_text="Options by template id, over the defaults."
    )

    def __str__(self) -> str:
        return self.deck.name


class Tidbit(models.Model):
    """What a lesson's item has beyond other items.

    The item's front is the concept and its back the definition. In a poem the back is the line,
    the front is its key word and the notes give its meaning. The excerpt is the item's citation,
    dependencies are its prerequisites, and stanza and position are in its `DeckItem`.
    """

    item = models.OneToOneField(Item, models.CASCADE, related_name="tidbit")
    difficulty = models.PositiveSmallIntegerField(default=2, help_text="From 1 to 5.")
    heading = models.CharField(max_length=300, blank=True, help_text="The one above its passage.")
    by_hand = models.BooleanField(default=False)
    by_model = models.BooleanField(default=False, help_text="Kept by a copy, which has no run.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(difficulty__range=(1, 5)), name="difficulty_one_to_five"
            )
        ]

    def __str__(self) -> str:
        return str(self.item)
