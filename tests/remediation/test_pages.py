from django.urls import reverse
from django.utils.html import strip_tags

from apps.memory.schedulers import Rating
from apps.practice.figures import Figures
from apps.remediation.causes import Cause
from tests.factories import card_of, days, review
from tests.remediation.stories import (
    FACT,
    GO,
    PERSON,
    known_deck,
    practise,
    repair,
    sit,
    start_repair,
)
from tests.sessions import UNKNOWN, start_review

WHY = "Why do I keep missing this?"
HTMX = {"headers": {"HX-Request": "true"}}


def words_of(response):
    return " ".join(strip_tags(response.text).split())


def test_the_empty_page_says_what_happens_next(learner_client):
    assert "Nothing to repair" in words_of(learner_client.get("/mistakes/"))


def test_the_summary_asks_with_its_evidence(learner_client, learner, now):
    *_, last = practise(known_deck(learner), {FACT: ["kennen", "kennen"]})
    text = words_of(learner_client.get(last.exercise.session.get_absolute_url()))
    assert "You may be mixing it up with kennen." in text
    assert "Twice you typed the answer to “to know (a person)”." in text


def test_only_what_has_been_missed_can_be_asked_about(learner_client, learner, now):
    attempts = practise(known_deck(learner), {GO: [""]})
    verdicts = (f"/study/exercises/{each.exercise.uuid}/verdict/" for each in attempts)
    assert [WHY in learner_client.get(each).text for each in verdicts] == [
        *[False] * 3,
        *[True] * 2,
    ]
    known, missed = (card_of(learner, front).item.uuid for front in (FACT, GO))
    pages = (reverse("library:item", args=[each]) for each in (known, missed))
    assert [WHY in learner_client.get(each).text for each in pages] == [False, True]

    asked = [
        learner_client.post(f"/mistakes/items/{each}/why/", **HTMX) for each in (known, missed)
    ]
    assert "There are no misses to look into." in asked[0].text
    assert "It may simply have slipped away." in asked[1].text
    assert learner.episodes.get().item.front == GO


def test_misses_from_before_mnemo_can_be_asked_about(learner_client, learner, now):
    known_deck(learner)
    card = card_of(learner, GO)
    review(card, Rating.AGAIN, now)
    assert WHY in learner_client.get(reverse("library:item", args=[card.item.uuid])).text


def test_a_repair_counts_the_first_answer_to_each_question(learner_client, learner, now):
    practise(known_deck(learner, {GO: "gehen"}), {GO: [""]})
    session = start_repair(learner.episodes.get(), Cause.FORGOT)
    sit(session, {GO: ["gehen", "", "gehne", "laufen"]})
    page = learner_client.get(session.get_absolute_url())
    assert page.context["figures"] == Figures(right=1, close=1, wrong=2)
    assert "questions4 right first time" in words_of(page)
    assert "100%" not in words_of(page)


def test_a_repair_of_only_right_answers_is_all_right(learner_client, learner, now):
    practise(known_deck(learner), {FACT: ["kennen"]})
    *_, last = repair(learner.episodes.get(), Cause.MIXED_UP)
    assert learner_client.get(last.session.get_absolute_url()).context["figures"] == Figures(
        right=6
    )


def test_a_suggestion_says_what_follows_and_is_not_among_the_others(learner_client, learner, now):
    practise(known_deck(learner), {GO: [""]})
    why = f"/mistakes/items/{card_of(learner, GO).item.uuid}/why/"
    suggested, others = words_of(learner_client.post(why, **HTMX)).split("It’s something else")
    assert "What would help: Give it a memory hook" in suggested
    assert "Misread the question" in others
    assert "Just forgot" not in others


def test_a_flashcards_mix_up_is_named_by_the_learner(learner_client, learner, now):
    practise(known_deck(learner, ask_by="flashcard"), {FACT: [UNKNOWN, UNKNOWN]})
    cause = f"/mistakes/{learner.episodes.get().uuid}/cause/"
    offered = learner_client.post(cause, {"cause": "mixed_up"}, follow=True).context["rivals"]
    assert offered[0].front == PERSON

    chosen = {"cause": "mixed_up", "rival": offered[0].uuid}
    assert "Side by side" in learner_client.post(cause, chosen, follow=True).text


def test_another_learners_item_cannot_be_the_rival(learner_client, learner, other_learner, now):
    known_deck(other_learner)
    practise(known_deck(learner), {GO: [""]})
    chosen = {"cause": "mixed_up", "rival": card_of(other_learner, FACT).item.uuid}
    response = learner_client.post(f"/mistakes/{learner.episodes.get().uuid}/cause/", chosen)
    assert response.status_code == 400


def test_a_faulty_question_offers_to_edit_regenerate_or_discard(learner_client, learner, now):
    practise(known_deck(learner), {GO: [""]})
    cause = f"/mistakes/{learner.episodes.get().uuid}/cause/"
    text = words_of(learner_client.post(cause, {"cause": "faulty"}, follow=True))
    assert "Edit it Regenerate it AI" in text
    assert "Discard it" in text


def test_the_board_toasts_while_a_repair_waits(learner_client, learner, now, time_machine):
    practise(known_deck(learner), {FACT: ["kennen"]})
    assert "1 repair waiting" in learner_client.get("/").text
    repair(learner.episodes.get(), Cause.MIXED_UP)
    assert "repair waiting" not in learner_client.get("/").text
    time_machine.shift(days(1))
    assert "1 repair waiting" in learner_client.get("/").text


def test_the_page_sums_up_pairs_causes_and_suggestions(learner_client, learner, now, time_machine):
    practise(known_deck(learner), {FACT: ["kennen", "kennen"], GO: ["", ""]})
    repair(learner.episodes.get(item__front=FACT), Cause.MIXED_UP)
    repair(learner.episodes.get(item__front=GO), Cause.MISREAD)
    time_machine.shift(days(1))
    sit(start_review(learner), {"gehen": [""]})

    text = words_of(learner_client.get("/mistakes/"))
    assert "gehen to go Misread the question It came back." in text
    assert "Resolved 1 wissen to know (a fact)" in text
    assert "kennen and wissen Twice" in text
    assert "suggestion was right once out of 2" in text
    assert "Mixed it up with another 1 0" in text
    assert "Misread the question 1 1" in text
