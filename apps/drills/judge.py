"""The job that judges a translation, and how its marks become judgements."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from uuid import UUID

from apps.accounts.languages import language_name
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Attempt, Judgement, Method, Verdict
from apps.practice.operations.judgements import regrade

from .briefs import Grammar, Word
from .charging import charged
from .judge_reply import JudgeReply, ask_only_for_what_is_tested, marking_in
from .marking import Mark, Marking, Submission, WordMark, reconciled
from .models import JournalEntry
from .translations import translation_of, typed_in

MOST_REFERENCES = 6


def is_the_judges(judgement: Judgement) -> bool:
    """A row that the learner has graded stays theirs, and a match to the key is beyond doubt."""
    return judgement.method == Method.MODEL or judgement.verdict == Verdict.UNGRADED


def ask_judge(*, attempt: Attempt, now: datetime) -> None:
    """The rows stand as they are until the judge replies. A second click asks nothing."""
    entry = JournalEntry.objects.filter(attempt=attempt).first()
    if entry is None or (entry.judge_run and entry.judge_run.pending):
        return
    if not any(map(is_the_judges, attempt.standing_judgements)):
        return
    entry.judge_run = start_run(
        job=JUDGE_TRANSLATION,
        data=_submission(attempt, second_look=bool(attempt.feedback.get("overall"))),
        owner=attempt.exercise.session.owner,
        now=now,
    )
    entry.save(update_fields=["judge_run"])


def _submission(attempt: Attempt, *, second_look: bool) -> Submission:
    translation = translation_of(attempt)
    grammar = translation.grammar
    return Submission(
        source=translation.prompt.text,
        references=translation.key[:MOST_REFERENCES],
        answer=typed_in(attempt),
        answer_language=language_name(translation.answer.language),
        note_language=language_name(attempt.exercise.session.owner.native_language),
        grammar=Grammar(name=grammar.name, explanation=grammar.meaning) if grammar else None,
        words=[Word(word=each.name, meaning=each.meaning) for each in translation.words],
        second_look=second_look,
    )


def _record_marking(run: GenerationRun, reply: JudgeReply) -> None:
    attempt = Attempt.objects.filter(journal_entry__judge_run=run).first()
    if attempt is None or run.finished_at is None:
        return
    marking = reconciled(marking_in(reply, JUDGE_TRANSLATION.input_of(run)))
    rulings = _rulings(attempt, marking)
    if marking.overall.verdict == "wrong":
        rulings = charged(attempt, rulings)
    if rulings:
        feedback = {"overall": marking.overall.model_dump()}
        grade = Grade(rulings, Method.MODEL, feedback=feedback, run=run)
        regrade(attempt=attempt, grade=grade, now=run.finished_at)


def _rulings(attempt: Attempt, marking: Marking) -> Sequence[Ruling]:
    translation = translation_of(attempt)
    by_word = {mark.word: mark for mark in marking.words}
    marks: dict[UUID, Mark | WordMark] = {w.card: by_word[w.name] for w in translation.words}
    if translation.grammar:
        marks[translation.grammar.card] = marking.grammar
    return [
        Ruling(row.card_id, Verdict(marks[row.card.uuid].verdict), marks[row.card.uuid].note)
        for row in filter(is_the_judges, attempt.standing_judgements)
        # A second look that passes over a row leaves it as it was.
        if marks[row.card.uuid].verdict != "ungraded" or row.verdict == Verdict.UNGRADED
    ]


JUDGE_TRANSLATION = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "judge_translation.md",
    input_type=Submission,
    output_type=JudgeReply,
    narrow=ask_only_for_what_is_tested,
    on_success=_record_marking,
    expendable=("references",),
    temperature=0,
)
