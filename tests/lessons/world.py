"""Lessons for tests. The poem is Dickinson's; the prose and the list are model-written."""

from django.utils import timezone

from apps.lessons.creation.extraction import content_from
from apps.lessons.creation.writing import write_lesson
from apps.lessons.models import ExerciseState
from apps.lessons.reading.outline import outline_of
from apps.material.files.reading import read_text
from apps.practice.models import Exercise

POEM = """Hope
by Emily Dickinson

Hope is the thing with feathers
That perches in the soul,
And sings the tune without the words,
And never stops at all,

And sweetest in the gale is heard;
And sore must be the storm
That could abash the little bird
That kept so many warm."""

PROSE = """How leaves feed a plant

Chlorophyll is a green pigment that absorbs red and blue light. A chloroplast is an organelle \
that holds the chlorophyll of a plant cell. Photosynthesis is the process by which a chloroplast \
turns light, water and carbon dioxide into sugar.

A stoma is a pore in the leaf that lets in carbon dioxide for photosynthesis. Transpiration is \
the loss of water through each open stoma. Xylem is the tissue that replaces the water lost by \
transpiration."""

TERMS = """atom - the smallest unit of an element
molecule - a group in which each atom is bonded to another
ion - an atom that carries a charge
isotope - a form of an element with another number of neutrons
catalyst - a substance that speeds up a reaction"""


def content_for(text, form=None):
    return content_from(outline_of(read_text(text), form))


def make_lesson(owner, text=POEM, name="Hope", form=None, **tuning):
    """A lesson written with no model. `tuning` is fields of `Lesson`, such as `goal`."""
    content = content_for(text, form)
    tuning = {"goal": "verbatim" if content.form == "poem" else "key_ideas"} | tuning
    return write_lesson(owner=owner, name=name, content=content, now=timezone.now(), **tuning)


def idea(concept, quote, depends_on=()):
    """A tidbit as the scripted model gives it."""
    wording = {"concept": concept, "definition": f"What {concept} is.", "quote": quote}
    return wording | {"tags": ["test"], "difficulty": 2, "depends_on": list(depends_on)}


def populate(learner):
    now = timezone.now()
    lesson = make_lesson(learner, POEM.replace("feathers", "SECRET"), name="SECRET poem")
    learner.lesson_drafts.create(
        name="SECRET", kind="topic", form="prose", stage="choosing", updated_at=now
    )
    run = learner.runs.create(kind="lesson_answer", status="succeeded", queued_at=now)
    question = lesson.questions.create(revision=lesson.revision, text="SECRET?", run=run)
    question.statements.create(text="SECRET", span=lesson.revision.spans.first())
    if exercise := Exercise.objects.filter(session__owner=learner).first():
        ExerciseState.objects.create(exercise=exercise)
