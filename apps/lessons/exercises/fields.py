"""The fields of a tidbit that a template can name. One that a tidbit lacks is empty."""

from .gaps import bare, blanked
from .syllabus import Point, Syllabus

VERSE_QUESTIONS = (
    "What is the speaker saying here? Put it in plain words.",
    "What is the tone of these lines, and which words create it?",
    "Choose an image in these lines. What does it suggest?",
)
PROSE_QUESTIONS = (
    "What does this mean? Put it in plain words.",
    "What follows from this, or why does it matter?",
    "What is the writer’s tone or purpose here, and which words show it?",
)


def field_of(name: str, point: Point, syllabus: Syllabus, *, position: str = "all") -> str:
    item = point.item
    match name:
        case "cue":
            cue = blanked(item.back, item.front, position)
            return cue if bare(cue) else ""
        case "gapped":
            cue = field_of("cue", point, syllabus, position=position)
            return "" if cue == item.back else cue
        case "previous":
            return syllabus.lead_in(point)
        case "passage":
            return "\n".join(syllabus.lines[index] for index in syllabus.passage(point).indexes)
        case "place":
            return syllabus.passage(point).place
        case "question":
            questions = VERSE_QUESTIONS if syllabus.is_poem else PROSE_QUESTIONS
            return questions[(point.index + point.card.reviews) % len(questions)]
    return {
        "concept": item.front,
        "definition": item.back,
        "notes": item.notes,
        "title": syllabus.title,
        "author": syllabus.lesson.author,
    }[name]
