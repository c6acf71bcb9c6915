from .drafts import Draft
from .exercise_states import ExerciseState
from .lessons import Form, Goal, Hints, Lesson, Modality, Tidbit
from .questions import Question, Statement
from .templates import ExerciseTemplate

__all__ = [
    "Draft",
    "ExerciseState",
    "ExerciseTemplate",
    "Form",
    "Goal",
    "Hints",
    "Lesson",
    "Modality",
    "Question",
    "Statement",
    "Tidbit",
]
