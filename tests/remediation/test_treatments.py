import itertools
from random import Random

import pytest

from apps.content.models import Item
from apps.memory.models import Card, ReviewEvent
from apps.memory.sides import Side, Sides
from apps.practice.models import Verdict
from apps.remediation.cases import possible_causes
from apps.remediation.causes import Cause
from apps.remediation.operations import faulty
from apps.remediation.operations.practising import open_practice
from apps.remediation.operations.suggesting import ask_why
from apps.remediation.subjects import Question, Subject, grammar_subject, subject_of
from apps.remediation.treatments.case import Case
from apps.remediation.treatments.conditions import spot_conditions
from apps.remediation.treatments.steps import pick_among
from apps.tracks.models import curated_bundles
from tests.factories import card_of, make_deck
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson
from tests.remediation.stories import (
    DOG,
    FACT,
    GO,
    known_deck,
    miss_sentences,
    practise,
    repair,
    sit,
    start_repair,
    stop,
)
from tests.sessions import answer, current
from tests.tracks.factories import make_track


def missed(learner, wrong, **fields):
    practise(known_deck(learner, **fields), wrong)
    return learner.episodes.get()


def choices(exercise):
    return sorted(choice["text"] for choice in exercise.content["choices"])


def test_a_mix_up_is_shown_side_by_side_and_then_told_apart(learner, now):
    shown, *picks, other, own = repair(missed(learner, {FACT: ["kennen"]}), Cause.MIXED_UP)
    assert [each["name"]["text"] for each in shown.content["subjects"]] == ["wissen", "kennen"]
    assert sorted(map(choices, picks)) == [
        *[["kennen", "wissen"]] * 2,
        *[["to know (a fact)", "to know (a person)"]] * 2,
    ]
    assert [each.content["answer"]["text"] for each in (other, own)] == ["kennen", "wissen"]


def test_a_slip_gets_a_checklist_and_choices_from_the_learners_own_answers(learner, now):
    shown, pick, *_ = repair(missed(learner, {DOG: ["das Hund", "Hund der"]}), Cause.SLIP)
    assert [each["text"] for each in shown.content["checklist"]] == [
        "Are the words in the right order?",
        "Is the article right?",
    ]
    assert {"das Hund", "Hund der", "der Hund"} < set(choices(pick))


def test_a_misreading_is_drilled_by_saying_what_is_asked_before_answering(learner, now):
    spot, typed, *_ = repair(missed(learner, {GO: ["to go"]}), Cause.MISREAD)
    assert spot.content["prompt"]["text"] == typed.content["prompt"]["text"] == "gehen"
    assert choices(spot) == ["The English for it", "The German for it"]
    assert spot.content["answer"]["text"] == "The English for it"


def test_the_timed_set_tightens(learner, now):
    episode = missed(learner, {GO: [{"answer": "", "timed_out": True}]})
    steps = repair(episode, Cause.OUT_OF_TIME)
    assert [each.content["seconds"] for each in steps] == [19, 16, 13, 11, 9, 8]


def test_a_hook_is_kept_and_its_cues_fade(learner, now):
    session = start_repair(missed(learner, {GO: [""]}), Cause.FORGOT)
    answer(session, {"hook": "Go, hen!"})
    own = [each.exercise.content for each in sit(session)]
    assert [(c["cue"], c.get("hook")) for c in own if c["prompt"]["text"] == GO] == [
        ("ge···", "Go, hen!"),
        ("g····", "Go, hen!"),
        ("", "Go, hen!"),
        ("", None),
    ]
    assert card_of(learner, GO).item.hooks == "Go, hen!"


def test_a_tidbit_is_explained_from_its_source_after_what_it_builds_on(learner, now):
    make_lesson(learner, PROSE)
    item = Item.objects.get(front__iexact="xylem")
    check, shown, *_ = repair(ask_why(item=item, now=now), Cause.NOT_UNDERSTOOD)
    assert check.content["answer"]["text"].lower() == "transpiration"
    assert shown.content["subjects"][0]["excerpt"].startswith("Xylem is the tissue")


def test_what_it_builds_on_is_asked_with_its_instruction(learner, now):
    make_track(learner, ["accusative"], language="de")
    check, *_ = repair(ask_why(item=learner.items.get(), now=now), Cause.NOT_UNDERSTOOD)
    assert check.content["notice"] == "First, something that it builds on."
    assert check.content["instruction"] == "Translate into German"


def test_grammar_is_told_apart_by_its_forms(learner, now):
    make_track(learner, ["accusative", "dative"], language="de")
    own, rival = learner.items.order_by("id")
    steps = repair(ask_why(item=own, now=now), Cause.MIXED_UP, rival)
    picks = {each.content["prompt"]["text"]: each for each in steps if each.type == "repair_pick"}
    pick = picks["Wir kaufen _____ Fahrkarte."]
    assert (pick.content["answer"]["text"], len(picks)) == ("eine", 6)
    assert "der" in choices(pick)
    assert "ticket" in pick.content["meaning"]


@pytest.mark.parametrize("language", curated_bundles())
def test_one_form_alone_completes_a_sentence(language):
    bundle = curated_bundles()[language]
    subjects = [grammar_subject(bundle, factor) for factor in bundle.factors]
    for subject, rival in itertools.pairwise(subjects):
        for question in subject.contrasts:
            for step in pick_among(question, [subject, rival], Random(0)):
                offered = [each["text"].split(" … ") for each in step.content["choices"]]
                assert sum(map(question.gaps.accepts, offered)) == 1


@pytest.mark.parametrize(
    ("english", "right", "also_true"),
    [
        ("Don't you eat fish?", "A question", "A negative sentence"),
        ("Eat your soup!", "Neither a question nor negative", None),
        ("My sister is older than I.", "Neither a question nor negative", None),
        ("We know that he is here.", "Several people, the speaker among them", None),
    ],
)
def test_a_sentence_that_is_read_closely_has_one_true_choice(english, right, also_true):
    question = Question(Sides(Side(english), Side("Ja.")), "Translate into German")
    subject = Subject(Side("Grammar"), Side(""), [question], [], is_grammar=True)
    spot, _ = spot_conditions(Case(subject, [], [], [], None, Random(0)))
    assert spot.content["answer"]["text"] == right
    assert also_true not in [each["text"] for each in spot.content["choices"]]


def test_a_wrong_article_is_a_slip_in_whichever_wording_was_meant(learner, now):
    track = make_track(learner, ["accusative"], language="de")
    typed = {"We are buying a ticket.": "Wir kaufen ein Fahrschein."}
    miss_sentences(track, typed, count=5)
    assert learner.episodes.get().evidence == "Once you slipped on the article."


@pytest.mark.parametrize("material", ["word", "grammar", POEM, PROSE, TERMS])
def test_every_cause_on_offer_can_be_practised_to_its_end(learner, now, material):
    if material == "word":
        known_deck(learner)
    elif material == "grammar":
        make_track(learner, ["articles", "present"])
    else:
        make_lesson(learner, material)
    rival, *_, item = learner.items.order_by("id")

    for cause in set(possible_causes(ask_why(item=item, now=now))) - {Cause.FAULTY}:
        episode = ask_why(item=item, now=now)
        attempts = sit(start_repair(episode, cause, rival))
        episode.refresh_from_db()
        assert episode.status == "intervened", cause
        assert {each.verdict for each in attempts} - {"not_tested"} == {"correct"}, cause
        episode.delete()


def test_a_missed_step_comes_once_more(learner, now):
    session = start_repair(missed(learner, {GO: ["to go"]}), Cause.MISREAD)
    spot = current(session)
    wrong = 1 - [c["text"] for c in spot.content["choices"]].index(spot.content["answer"]["text"])
    answer(session, {"choice": wrong})
    assert sit(session)[-1].exercise.content == spot.content


def test_repair_moves_no_card_and_its_misses_are_no_evidence(learner, now):
    episode = missed(learner, {GO: [""]})
    events = ReviewEvent.objects.count()
    sit(start_repair(episode, Cause.FORGOT), {GO: ["", "kennen"]})
    assert (ReviewEvent.objects.count(), episode.misses.count()) == (events, 1)


def test_practice_that_is_broken_off_can_be_started_again(learner, now):
    episode = missed(learner, {GO: [""]})
    session = start_repair(episode, Cause.FORGOT)
    answer(session, {})
    assert open_practice(episode=episode, now=now) == session
    stop(session)
    assert current(open_practice(episode=episode, now=now)).type == "repair_hook"


def test_a_faulty_item_leaves_the_rotation_with_its_misses_voided(learner, now):
    episode = missed(learner, {GO: ["laufen", "laufen"]})
    intervention = faulty.set_aside(episode=episode, now=now)

    card = card_of(learner, GO)
    assert (episode.status, card.status, card.misses) == ("item_faulty", "suspended", 0)
    assert not card.judgements.filter(verdict=Verdict.WRONG, superseded=False).exists()

    faulty.put_back(intervention=intervention, now=now)
    assert card_of(learner, GO).status == "active"

    faulty.discard(intervention=intervention, now=now)
    assert not Card.objects.filter(item__front=GO).exists()


def test_concept_is_blanked_only_where_it_stands_as_a_word(learner, now):
    make_deck(learner, {"art": "Art is part of life."})
    learner.items.update(kind="tidbit")
    question = subject_of(card_of(learner, "art"), "en").questions[0]
    assert question.sides.prompt.text == "_____ is part of life."
