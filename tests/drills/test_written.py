import pytest

from apps.drills.generator import WRITE_SENTENCE, SentenceBrief
from apps.llm.failures import InvalidReply
from apps.memory.schedulers import Rating
from apps.practice.planning import Waiting
from tests.drills.scripts import rows, sentence_of, start
from tests.factories import card_of, make_deck, review
from tests.sessions import answer, current
from tests.tracks.factories import make_track
from tests.worker import run_jobs


def test_the_model_is_briefed_on_the_pair_the_level_and_the_weakest_words(
    track, teacher, learner, now
):
    review(card_of(learner, "der Kaffee", "reverse"), Rating.GOOD, now)
    review(card_of(learner, "die Milch", "reverse"), Rating.AGAIN, now)
    sentence_of(start(track))
    brief = teacher.requests[0].data
    assert (brief["grammar"]["name"], brief["topic"]) == ("Present tense", "Café")
    assert (brief["level"], brief["goal"]) == ("beginner", "basic travel")
    assert [w["word"] for w in brief["words"]] == ["die Milch", "trinken", "der Tee", "der Kaffee"]


def test_the_next_sentence_is_written_while_the_learner_types(track, teacher):
    session = start(track, prompts=2)
    assert isinstance(current(session), Waiting)
    assert sentence_of(session).content["prompt"]["text"] == "I drink 1 coffees."
    assert teacher.requests[1].data["avoid"] == ["Ich trinke 1 Kaffee."]

    answer(session, {"answer": "Ich trinke 1 Kaffee."})
    assert current(session).content["prompt"]["text"] == "Ich trinke 2 Kaffee."
    assert run_jobs() == 0  # Nothing is written for after the last one.


def test_the_words_just_asked_are_rested(track, teacher):
    sentence_of(start(track))
    assert [w["word"] for w in teacher.requests[1].data["words"]] == ["der Tee", "die Milch"]


def test_sentences_pair_with_the_native_language(track, teacher, learner):
    learner.native_language = "fr"
    learner.save()
    exercise = sentence_of(start(track, way="out"))
    assert teacher.requests[0].data["answer_language"] == "French"
    assert [exercise.content[side]["language"] for side in ("prompt", "answer")] == ["de", "fr"]


def test_a_learner_of_their_own_language_translates_from_english(track, teacher, learner):
    learner.native_language = "de-AT"
    learner.save()
    assert sentence_of(start(track)).content["prompt"]["language"] == "en"


def test_a_one_way_deck_is_asked_its_own_way(learner, teacher):
    track = make_track(learner, ["present"], language="de")
    track.areas.create(deck=make_deck(learner))
    session = start(track)
    assert sentence_of(session).content["into_target"] is False
    assert [name for name, _ in rows(answer(session, {}))] == ["Present tense", "Hund", "Katze"]


def test_a_word_deleted_meanwhile_gets_no_row(track, teacher, learner):
    session = start(track)
    sentence_of(session)
    attempt = answer(session, {"answer": "Etwas anderes."})
    learner.items.get(front="der Kaffee").delete()
    run_jobs()
    assert rows(attempt) == [("Present tense", "correct"), ("trinken", "correct")]


def test_a_track_with_nothing_to_test_ends_at_once(learner, model):
    assert current(start(make_track(learner))) is None


def checked(**changes):
    brief = SentenceBrief(
        **dict.fromkeys(["language", "answer_language"], "German"),
        **dict.fromkeys(["level", "goal", "topic"], ""),
        native_language="English",
        grammar=None,
        words=[{"word": "der Tee", "meaning": "tea"}],
        avoid=["Ich mag Tee."],
    )
    written = WRITE_SENTENCE.output_type(
        sentence="Ich trinke Tee.",
        translation="I drink tea.",
        other_answers=[],
        words_used=["der Tee"],
    )
    return WRITE_SENTENCE.check(brief, written.model_copy(update=changes))


@pytest.mark.parametrize(
    "fault",
    [
        {"sentence": " . "},
        {"sentence": "Tee " * 80},
        {"sentence": "I drink tea"},
        {"sentence": "ich mag Tee"},
        {"words_used": []},
        {"words_used": ["der Wein"]},
    ],
)
def test_an_unusable_sentence_is_refused(fault):
    with pytest.raises(InvalidReply):
        checked(**fault)


@pytest.mark.parametrize(
    ("field", "given", "kept"),
    [
        ("other_answers", ["I drink tea.", "I am drinking tea."], []),
        ("other_answers", ["Tee trinke ich."] * 13 + ["?"], ["Tee trinke ich."]),
        ("words_used", ["tee", "der Wein"], ["der Tee"]),
    ],
)
def test_an_untidy_sentence_is_kept(field, given, kept):
    assert getattr(checked(**{field: given}), field) == kept
